import { inTurn, UNTYPED } from '@niwa/kind';
import {
  type Change,
  type Effect,
  effectFields,
  groupBy,
  type Identity,
  isDict,
  isList,
  type Kind,
  type Machine,
  mapScalars,
  NiwaError,
  type Observation,
  type Scalar,
  type Step,
  tag,
  untag,
  type Value,
} from '@niwa/model';
import { formatPlist, normaliseDomain } from '@niwa/plist';
import { type Address, addressIn, addressOf, KINDS } from './address.ts';
import { Changes } from './changes.ts';
import { appsOf, holdsTiles, pastCryptexLink } from './dock-apps.ts';
import { withInstalledApps } from './dock-list.ts';
import { DOCK, FINDER, nameOf } from './domain.ts';
import { observeDomain } from './reading.ts';
import { restartReaders } from './restarts.ts';
import { type Store, sandboxStore, systemStore } from './store.ts';
import { suggestionFor } from './to-source.ts';
import { agrees, showValue, typedLike, typeName, valueIn } from './values.ts';
import { write } from './writing.ts';

const SHORTHANDS: Readonly<Record<string, string>> = { dock: DOCK, finder: FINDER };

/** niwa 0.1 stored data as its debug text, which must not be written back as a string. */
function reviveData(value: Scalar): Value {
  const [, bytes] = (typeof value === 'string' && /^Data\(\[([\d, ]*)\]\)$/.exec(value)) || [];
  return bytes === undefined ? value : Uint8Array.from(bytes.match(/\d+/g) ?? [], Number);
}

function previousValue({ effect, found }: Step): Value | undefined {
  const fields = effectFields(effect);
  if (!('previous' in fields)) {
    throw new NiwaError('journal', { message: "the journal's record of this step is damaged" });
  }
  if (fields.previous === null) return undefined;
  return found === undefined
    ? mapScalars(untag(fields.previous), reviveData)
    : untag(fields.previous);
}

/** The firewall has kept its settings elsewhere since macOS 15, but `defaults` still takes them. */
async function refuseIfIgnored(machine: Machine, { domain }: Address): Promise<void> {
  if (!/(^|\/)com\.apple\.alf$/i.test(domain) || machine.platform !== 'darwin') return;
  if (!(Number.parseInt(await machine.facts.os(), 10) >= 15)) return;
  throw new NiwaError('config', {
    message: 'from macOS 15 the firewall ignores com.apple.alf',
    remedy: 'Run /usr/libexec/ApplicationFirewall/socketfilterfw with niwa.run, as privileged.',
  });
}

function summarise({ declared, actual }: Change): string {
  const address = addressOf(declared);
  const [from, to] = [valueIn(actual), valueIn(declared)];
  const types = [from, to].map((value) =>
    value === undefined ? undefined : typeName(value).replace('real', 'integer'),
  );
  const typed = !types.includes(undefined) && types[0] !== types[1];
  const show = (value: Value | undefined): string =>
    showValue(address, value) + (typed && value !== undefined ? ` (${typeName(value)})` : '');
  return `${show(from)} → ${show(to)}`;
}

function effectOf({ actual }: Change, created?: number): Effect {
  const previous = valueIn(actual);
  return { DefaultsSet: { previous: previous === undefined ? null : tag(previous), created } };
}

/** Keys and entries, each for the user and per host. They differ only in how a key is addressed. */
export function defaultsProviders(machine: Machine): Kind[] {
  const store = machine.sandbox ? sandboxStore(machine) : systemStore(machine);
  const changes = new Changes(machine, store);
  const finish: Kind['write']['finish'] = (steps, writer) => restartReaders(machine, steps, writer);
  return KINDS.map((kind, index) => {
    const at = (key: string): Address => addressOf({ kind, key });
    // One look over the domains finds what has changed, of all four kinds.
    const looks = index === 0;
    const kept = keeping(machine, store, at);
    return {
      ...kept,
      name: kind,
      write: { ...kept.write, finish },
      pull: {
        ...kept.pull,
        async enumerate(all) {
          if (!looks) return [];
          return all ? changes.starters() : changes.sinceBaseline();
        },
        watch: looks ? (named, declared) => changes.watch(named, declared.map(at)) : undefined,
        async toSource(lookup, acknowledged) {
          const { key, actual } = lookup;
          const { domain } = at(key);
          const isSibling = (identity: Identity): boolean => addressIn(identity)?.domain === domain;
          const vanished =
            !actual &&
            (await changes.hasVanished(domain, [...acknowledged.keys()].filter(isSibling).length));
          const suggestion = suggestionFor(machine, at(key), lookup);
          return vanished
            ? { ...suggestion, caution: `all of ${domain} has vanished` }
            : suggestion;
        },
        remember: ({ settled }, writer) => changes.advance(settled.map(at), writer),
      },
    };
  });
}

/** How preferences of one kind are read, compared, written and put back. */
function keeping(machine: Machine, store: Store, at: (key: string) => Address): Omit<Kind, 'name'> {
  return {
    platforms: ['darwin'],
    spec: UNTYPED,
    identity: {
      normalise: (key) => key.replace(/^[^:]*(?=:)/, normaliseDomain),

      expand(shorthand) {
        const [, app = '', name = ''] = /^(dock|finder)\.(.+)$/.exec(shorthand) ?? [];
        return SHORTHANDS[app] && `${SHORTHANDS[app]}:${name}`;
      },

      occupies(key) {
        // A domain is a file name, so its case does not count. A preference's name keeps its own.
        const { domain, path } = at(key);
        const segments = [domain.toLowerCase(), ...path].map(encodeURIComponent);
        return { at: `defaults:${segments.join('/')}`, contents: 'parts' };
      },
    },
    read: {
      async resolve(declaration) {
        if (valueIn(declaration) !== undefined) await refuseIfIgnored(machine, at(declaration.key));
        return withInstalledApps(machine, declaration);
      },

      async observe(lookups, { fresh }) {
        const addressed = lookups.map((lookup) => ({ ...lookup, address: at(lookup.key) }));
        const seen = new Map<unknown, Observation | undefined>();
        await Promise.all(
          Array.from(
            groupBy(addressed, ({ address }) => address.domain),
            async ([domain, keys]) => {
              const observations = await observeDomain(machine, store, domain, keys, fresh);
              for (const [index, lookup] of keys.entries()) seen.set(lookup, observations[index]);
            },
          ),
        );
        return addressed.flatMap((lookup) => seen.get(lookup) ?? []);
      },

      holds: (claim, state, { key }) => agrees(at(key), valueIn(claim), valueIn(state)),
    },
    show: {
      describe: (claim, key) => showValue(at(key), valueIn(claim)),
      summarise,

      sides({ key, declared, actual }) {
        const values = [valueIn(actual), valueIn(declared)];
        if (!values.some((value) => isList(value) || isDict(value))) return undefined;
        const [before, after] = values.map((value) => {
          const apps = holdsTiles(at(key)) ? appsOf(value) : undefined;
          const lines = apps?.map((app) => `${app}\n`).join('');
          return Buffer.from(lines ?? (value === undefined ? '' : formatPlist(value)));
        });
        return { actual: before, declared: after };
      },
    },
    write: {
      rehearses: true,
      prepare: (change) => effectOf(change),

      apply: (batch, { writer, amend }) =>
        inTurn(batch, (change) => {
          const declared = valueIn(change.declared);
          const value =
            holdsTiles(at(change.key)) && isList(declared)
              ? declared.map((tile) => pastCryptexLink(machine, tile))
              : declared;
          const typed = value === undefined ? value : typedLike(value, valueIn(change.actual));
          return write(machine, store, writer, at(change.key), typed, {
            creating: (count) => amend(change, effectOf(change, count)),
          });
        }),

      remove: (batch, { writer }) =>
        inTurn(batch, ({ key }) => write(machine, store, writer, at(key), undefined)),

      reverse: (reversals, { writer }) =>
        inTurn(reversals, async ({ key, step, actual }) => {
          const [current, previous] = [valueIn(actual), previousValue(step)];
          if (current === undefined && previous === undefined) return { status: 'tried' };
          const spare = Number(effectFields(step.effect).created ?? 0);
          return write(machine, store, writer, at(key), previous, { spare });
        }),
    },
    pull: {
      respell(text, { key }) {
        const domain = nameOf(at(key).domain);
        return normaliseDomain(text) === domain ? domain : undefined;
      },
      family: (key) => nameOf(at(key).domain),
    },
  };
}
