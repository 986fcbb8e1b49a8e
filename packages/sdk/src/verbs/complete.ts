import { parseIdentity } from '@niwa/identity';
import { type Journal, readLedger } from '@niwa/journal';
import { groupBy, type Identity, type Resource, unitName } from '@niwa/model';
import type { App } from '../app.ts';

/** A config with a mistake declares nothing, which leaves what the journal knows. */
function declared({ machine, evaluate }: App): Promise<Resource[]> {
  // Only names are wanted, so no source is read for its digest.
  return evaluate({ ...machine, files: { ...machine.files, digest: () => '' } }).catch(() => []);
}

/** As it is stored. Settling what a crash left open would mean reading the machine. */
function journal({ machine, kinds, vault }: App, history: boolean): Journal {
  return readLedger(machine, (identity) => kinds.normalise(identity), { history, vault }).journal;
}

const identitiesOf = (resources: readonly Resource[]): Identity[] =>
  resources.map(({ identity }) => identity);

const TARGETS = {
  declared: async (app) => identitiesOf(await declared(app)),
  known: async (app) => [
    ...identitiesOf(await declared(app)),
    ...journal(app, false).acknowledged.keys(),
  ],
  async undeclared(app) {
    const lines = new Set(identitiesOf(await declared(app)));
    const acknowledged = lines.size > 0 ? [...journal(app, false).acknowledged.keys()] : [];
    return acknowledged.filter((identity) => !lines.has(identity));
  },
  upgradable: async (app) =>
    identitiesOf(
      (await declared(app)).filter(({ winner }) => app.kinds.find(winner.kind)?.upgrade),
    ),
  undoable: async (app) =>
    journal(app, true)
      .applies.flatMap(({ steps }) => steps.map(({ identity }) => app.kinds.normalise(identity)))
      .filter((identity) => !app.kinds.find(parseIdentity(identity).kind)?.untracked),
} satisfies Record<string, (app: App) => Promise<Identity[]>>;

const NAMES = {
  pins: async (app) =>
    (await declared(app)).flatMap(({ winner: { kind, key } }) =>
      app.definitions.get(kind)?.pin ? key : [],
    ),
  units: async (app) =>
    (await declared(app)).flatMap(({ declarations }) => declarations.map(unitName)),
  modules: async ({ script }) =>
    script
      .scripts()
      .flatMap((file) => /^(?!hosts\/)(?:modules\/)?(.+)\.luau$/.exec(file)?.[1] ?? []),
  tags: async ({ machine }) => [...machine.facts.tags()],
} satisfies Record<string, (app: App) => Promise<string[]>>;

/** What an argument can be the name of. */
export type Offer = { targets: keyof typeof TARGETS } | { names: keyof typeof NAMES };

/** The shortest way to name each that begins as typed: a short form, a key, or else the identity. */
function spellings({ kinds }: App, identities: readonly Identity[], typed: string): string[] {
  const named = [...new Set(identities)].map((identity) => {
    const { kind, key } = parseIdentity(identity);
    return { identity, key, short: kinds.find(kind)?.identity?.shorten?.(key) };
  });
  // A key that two kinds have names neither.
  const byKey = groupBy(named, ({ key }) => key);
  const fitting = (words: readonly (string | undefined)[]): string[] =>
    words.flatMap((word) => (word?.startsWith(typed) ? word : [])).slice(0, 1);
  const brief = named.flatMap(({ identity, key, short }) =>
    fitting(key !== '' && byKey.get(key)?.length === 1 ? [short, key] : [identity]),
  );
  return brief.length > 0 ? brief : named.flatMap(({ identity }) => fitting([identity]));
}

/** It looks at nothing that the config declares, runs none of its commands, and writes nothing. */
export async function completions(app: App, offer: Offer, typed: string): Promise<string[]> {
  return 'targets' in offer
    ? spellings(app, await TARGETS[offer.targets](app), typed)
    : (await NAMES[offer.names](app)).filter((name) => name.startsWith(typed));
}
