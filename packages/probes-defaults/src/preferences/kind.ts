import {
  type ApiPart,
  defineKind,
  inTurn,
  type KindDefinition,
  type Surroundings,
} from '@niwa/kind';
import {
  type Actual,
  groupBy,
  type Identity,
  isList,
  type Kind,
  type Machine,
  NiwaError,
  type Observation,
} from '@niwa/model';
import { normaliseDomain } from '@niwa/plist';
import { type Address, addressIn, addressOf, KINDS } from './address.ts';
import { cachingStore } from './asking-ahead.ts';
import { DEFAULTS_TYPES, defaultsCalls, defaultsFacts } from './calls.ts';
import { Changes } from './changes.ts';
import { holdsTiles, tileToWrite } from './dock-apps.ts';
import { withInstalledApps } from './dock-list.ts';
import { DOCK, FINDER, nameOf } from './domain.ts';
import { effectOf, undoOf } from './effect.ts';
import { lostDictionaries } from './lost-dictionaries.ts';
import { observeDomain } from './reading.ts';
import { restartReaders } from './restarts.ts';
import { showing } from './showing.ts';
import { type Spec, spec, valueIn } from './spec.ts';
import { type Store, sandboxStore } from './store.ts';
import { suggestionFor } from './to-source.ts';
import { TYPED_TYPES, typedCalls } from './typed.ts';
import { agrees, typedLike } from './values.ts';
import { write } from './writing.ts';

export { askingAhead } from './asking-ahead.ts';

const SHORTHANDS: Readonly<Record<string, string>> = { dock: DOCK, finder: FINDER };

/** The firewall has kept its settings elsewhere since macOS 15, but `defaults` still takes them. */
async function refuseIfIgnored(machine: Machine, { domain }: Address): Promise<void> {
  if (!/(^|\/)com\.apple\.alf$/i.test(domain) || machine.platform !== 'darwin') return;
  if (!(Number.parseInt(await machine.facts.os(), 10) >= 15)) return;
  throw new NiwaError('config', {
    message: 'from macOS 15 the firewall ignores com.apple.alf',
    remedy: 'Declare the firewall itself, as in `niwa.firewall { enabled = true }`.',
  });
}

/** Keys and entries, each for the user and per host. They differ only in how a key is addressed. */
export default function preferences({ machine }: Surroundings): KindDefinition[] {
  const store = machine.sandbox ? sandboxStore(machine) : cachingStore(machine);
  const changes = new Changes(machine, store);
  const finish: Kind['write']['finish'] = (steps, writer) => restartReaders(machine, steps, writer);
  const api: ApiPart<Spec> & Pick<KindDefinition, 'imports'> = {
    topic: 'Preferences',
    imports: () => import('./imports.ts'),
    calls: [...defaultsCalls(machine), ...typedCalls],
    facts: defaultsFacts,
    types: `${DEFAULTS_TYPES}\n\n${TYPED_TYPES}`,
  };
  return KINDS.map((kind, index) => {
    const at = (key: string): Address => addressOf({ kind, key });
    // The first speaks for all four: it has the calls, and its look over the domains finds every change.
    const leads = index === 0;
    const kept = keeping(machine, store, at);
    return defineKind<Spec>({
      ...kept,
      ...(leads && api),
      name: kind,
      write: { ...kept.write, finish },
      pull: {
        ...kept.pull,
        async enumerate(all) {
          if (!leads) return [];
          return all ? changes.starters() : changes.sinceBaseline();
        },
        newcomers: (declarations) => lostDictionaries(store, declarations),
        watch: leads ? (named, declared) => changes.watch(named, declared.map(at)) : undefined,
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
        remember: ({ settled, scan }, writer) => changes.advance(settled.map(at), writer, scan),
      },
    });
  });
}

/** How preferences of one kind are read, compared, written and put back. */
function keeping(
  machine: Machine,
  store: Store,
  at: (key: string) => Address,
): Omit<Kind<Spec>, 'name'> {
  return {
    platforms: ['darwin'],
    spec,
    identity: {
      normalise: (key) => key.replace(/^[^:]*(?=:)/, normaliseDomain),

      expand(shorthand) {
        const [, app = '', name = ''] = /^(dock|finder)\.(.+)$/.exec(shorthand) ?? [];
        return SHORTHANDS[app] && `${SHORTHANDS[app]}:${name}`;
      },

      shorten(key) {
        const [app, domain] =
          Object.entries(SHORTHANDS).find(([, each]) => key.startsWith(`${each}:`)) ?? [];
        return domain && `${app}.${key.slice(domain.length + 1)}`;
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
        return withInstalledApps(machine, store, declaration);
      },

      async observe(lookups) {
        const addressed = lookups.map((lookup) => ({ ...lookup, address: at(lookup.key) }));
        const seen = new Map<unknown, Observation<Actual<Spec>> | undefined>();
        await Promise.all(
          Array.from(
            groupBy(addressed, ({ address }) => address.domain),
            async ([domain, keys]) => {
              const observations = await observeDomain(machine, store, domain, keys);
              for (const [index, lookup] of keys.entries()) seen.set(lookup, observations[index]);
            },
          ),
        );
        return addressed.flatMap((lookup) => seen.get(lookup) ?? []);
      },

      holds: (claim, state, { key }) => agrees(at(key), valueIn(claim), valueIn(state)),
    },
    show: showing(at),
    write: {
      rehearses: true,
      prepare: ({ actual }) => effectOf({ previous: valueIn(actual) }),

      apply: (batch, { writer, amend }) =>
        inTurn(batch, (change) => {
          const declared = valueIn(change.declared);
          const value =
            holdsTiles(at(change.key)) && isList(declared)
              ? declared.map((tile) => tileToWrite(machine, tile, valueIn(change.actual)))
              : declared;
          const previous = valueIn(change.actual);
          const typed = value === undefined ? value : typedLike(value, previous);
          return write(store, writer, at(change.key), typed, {
            creating: (created) => amend(change, effectOf({ previous, created })),
          });
        }),

      remove: (batch, { writer }) =>
        inTurn(batch, ({ key }) => write(store, writer, at(key), undefined)),

      reverse: (reversals, { writer }) =>
        inTurn(reversals, async ({ key, step, actual }) => {
          const { previous, created } = undoOf(step);
          if (valueIn(actual) === undefined && previous === undefined) return { status: 'tried' };
          return write(store, writer, at(key), previous, { spare: created });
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
