import { formatIdentity } from '@niwa/identity';
import {
  type Attempt,
  type Change,
  type Declaration,
  effectFields,
  groupBy,
  inTurn,
  isDict,
  isList,
  type Machine,
  NiwaError,
  type Observation,
  type Provider,
  problemOf,
  type Step,
  type Subject,
  tag,
  untag,
  type Value,
  type Writer,
} from '@niwa/model';
import { formatPlist } from '@niwa/plist';
import { Changes } from './changes.ts';
import { APPS_KEY, appOf, appsOf, holdsTiles } from './dock-apps.ts';
import { addressOf, DOCK, FINDER, keyOf, normaliseDomain } from './domain.ts';
import { markWritten, observeDomain } from './reading.ts';
import { restartReaders } from './restarts.ts';
import { sandboxStore, systemStore } from './store.ts';
import { suggestionFor } from './to-source.ts';
import { agrees, showValue, typedLike, typeName, valueIn } from './values.ts';

export const KIND = 'defaults';

const SHORTHANDS: Readonly<Record<string, string>> = { dock: DOCK, finder: FINDER };

/** niwa 0.1 stored data as its debug text, which must not be written back as a string. */
function reviveData(value: Value): Value {
  if (isList(value)) return value.map(reviveData);
  if (isDict(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, reviveData(item)]));
  }
  const [, bytes] = (typeof value === 'string' && /^Data\(\[([\d, ]*)\]\)$/.exec(value)) || [];
  return bytes === undefined ? value : Uint8Array.from(bytes.match(/\d+/g) ?? [], Number);
}

function previousValue({ effect, found }: Step): Value | undefined {
  const fields = effectFields(effect);
  if (!('previous' in fields)) {
    throw new NiwaError('journal', { message: "the journal's record of this step is damaged" });
  }
  if (fields.previous === null) return undefined;
  return found === undefined ? reviveData(untag(fields.previous)) : untag(fields.previous);
}

/** A tile for an app that is not there would be a question mark, so it waits until the app is. */
function withInstalledApps(
  machine: Machine,
  declaration: Declaration,
): { declared: Declaration; notes?: string[] } {
  const address = addressOf(declaration.key);
  const { spec } = declaration;
  const tiles = valueIn(declaration);
  const applies = holdsTiles(address) && address.name === APPS_KEY && !machine.sandbox;
  if (!applies || machine.platform !== 'darwin' || !isDict(spec) || !isList(tiles)) {
    return { declared: declaration };
  }
  const missing = tiles
    .map(appOf)
    .filter((app) => app.startsWith('/') && !machine.files.follow(machine.locate(app)));
  const value = tiles.filter((tile) => !missing.includes(appOf(tile)));
  return {
    declared: { ...declaration, spec: { ...spec, value } },
    notes: missing.map((app) => `${app} is not installed, so it gets no tile`),
  };
}

function summarise({ key, declared, actual }: Change): string {
  const address = addressOf(key);
  const [from, to] = [valueIn(actual), valueIn(declared)];
  const types = [from, to].map((value) =>
    value === undefined ? undefined : typeName(value).replace('real', 'integer'),
  );
  const typed = !types.includes(undefined) && types[0] !== types[1];
  const show = (value: Value | undefined): string =>
    showValue(address, value) + (typed && value !== undefined ? ` (${typeName(value)})` : '');
  return `${show(from)} → ${show(to)}`;
}

export function defaultsProvider(machine: Machine): Provider {
  const store = machine.sandbox ? sandboxStore(machine) : systemStore(machine);
  const changes = new Changes(machine, store);

  /** One domain that refuses is no reason to leave the others unwritten. */
  const write = async (writer: Writer, key: string, value: Value | undefined): Promise<Attempt> => {
    const address = addressOf(key);
    markWritten(machine, writer, address.domain);
    try {
      await store.write(writer, address, value);
      return { status: 'tried' };
    } catch (error) {
      return { status: 'blocked', problem: problemOf(error) };
    }
  };

  return {
    kind: KIND,
    macOnly: true,
    rehearses: true,

    normalise(key) {
      const { domain, name } = addressOf(key);
      return key.includes(':') ? keyOf({ domain: normaliseDomain(domain), name }) : key;
    },
    expand(shorthand) {
      const [, app = '', name = ''] = /^(dock|finder)\.(.+)$/.exec(shorthand) ?? [];
      const domain = SHORTHANDS[app];
      return domain && keyOf({ domain, name });
    },
    occupies(key) {
      // A domain is a file name, so its case does not count. A preference's name keeps its own.
      const { domain, name } = addressOf(key);
      return {
        at: `${KIND}:${encodeURIComponent(domain.toLowerCase())}/${encodeURIComponent(name)}`,
      };
    },
    resolve: (declaration) => withInstalledApps(machine, declaration),

    async observe(subjects, { fresh }) {
      const domains = groupBy(subjects, ({ key }) => addressOf(key).domain);
      const seen = new Map<Subject, Observation | undefined>();
      await Promise.all(
        Array.from(domains, async ([domain, keys]) => {
          const observations = await observeDomain(machine, store, domain, keys, fresh);
          for (const [index, subject] of keys.entries()) seen.set(subject, observations[index]);
        }),
      );
      return subjects.flatMap((subject) => seen.get(subject) ?? []);
    },
    holds: (claim, state, { key }) => agrees(addressOf(key), valueIn(claim), valueIn(state)),

    describe: (claim, key) => showValue(addressOf(key), valueIn(claim)),
    summarise,
    sides({ key, declared, actual }) {
      const values = [valueIn(actual), valueIn(declared)];
      if (!values.some((value) => isList(value) || isDict(value))) return undefined;
      const [before, after] = values.map((value) => {
        const apps = holdsTiles(addressOf(key)) ? appsOf(value) : undefined;
        const lines = apps?.map((app) => `${app}\n`).join('');
        return Buffer.from(lines ?? (value === undefined ? '' : formatPlist(value)));
      });
      return { actual: before, declared: after };
    },

    prepare({ actual }) {
      const previous = valueIn(actual);
      return { DefaultsSet: { previous: previous === undefined ? null : tag(previous) } };
    },
    apply: (batch, { writer }) =>
      inTurn(batch, ({ key, declared, actual }) => {
        const value = valueIn(declared);
        return write(writer, key, value === undefined ? value : typedLike(value, valueIn(actual)));
      }),
    remove: (batch, { writer }) => inTurn(batch, ({ key }) => write(writer, key, undefined)),
    reverse: (reversals, { writer, archive }) =>
      inTurn(reversals, async ({ key, step, actual, edited }) => {
        const [current, previous] = [valueIn(actual), previousValue(step)];
        if (current === undefined && previous === undefined) return { status: 'tried' };
        if (edited && current !== undefined) {
          archive.keep(formatIdentity(KIND, key), formatPlist(current));
          await archive.flush();
        }
        return write(writer, key, previous);
      }),
    finish: (changed, writer) => restartReaders(machine, changed, writer),

    enumerate: (all) => (all ? changes.starters() : changes.sinceBaseline()),
    watch: (named, declared) => changes.watch(named, declared),
    async toSource({ key, actual, declared }, acknowledged) {
      const { domain } = addressOf(key);
      const siblings = [...acknowledged.keys()].filter((id) => id.startsWith(`${KIND}:${domain}:`));
      const vanished = !actual && (await changes.hasVanished(domain, siblings.length));
      return {
        ...suggestionFor(key, actual, declared !== undefined),
        caution: vanished ? `all of ${domain} has vanished` : undefined,
      };
    },
    respell(text, { key }) {
      const { domain } = addressOf(key);
      return normaliseDomain(text) === domain ? domain : undefined;
    },
    family: (key) => addressOf(key).domain,
    remember: ({ settled }, writer) => changes.advance(settled, writer),
  };
}
