import { formatIdentity, namedBy, pickExactly } from '@niwa/identity';
import {
  type Config,
  groupBy,
  type Identity,
  type Installed,
  type Newer,
  NiwaError,
  type PlanItem,
  type Problem,
  problemOf,
  type Upgrading,
} from '@niwa/model';
import type { Context } from './context.ts';
import { UNLOADED } from './observe.ts';
import type { RunOptions } from './outcome.ts';
import { plan } from './plan.ts';
import { inventoryOf } from './upgrade-step.ts';

/** One package, as an upgrade finds it or leaves it. */
export interface Standing {
  readonly identity: Identity;
  readonly kind: string;
  readonly name: string;
  readonly title?: string;
  readonly status:
    | 'outdated'
    | 'upgraded'
    /** A new version needed it. */
    | 'installed'
    | 'current'
    | 'held'
    | 'absent'
    | 'unknown'
    | 'failed'
    | 'unreached';
  readonly from?: string;
  readonly to?: string;
  /** Nobody asked for it to move: its tool moves it with another. */
  readonly beside?: boolean;
  readonly privileged?: boolean;
  readonly note?: string;
  readonly problem?: Problem;
}

export interface Offers {
  readonly standings: readonly Standing[];
  /** Why some of what is declared may be missing from them. */
  readonly problems: readonly Problem[];
  /** A package goes by the identity that the config gives it, if it gives one. */
  identityOf(kind: string, name: string): Identity;
}

export interface OfferOptions extends Pick<RunOptions, 'onProgress'> {
  /** Only these. With none, all that is declared. */
  readonly names?: readonly string[];
  /** With `false`, what needs an administrator is held. */
  readonly privileged?: boolean;
}

interface Declared {
  readonly item: PlanItem;
  readonly name: string;
  readonly installed?: Installed;
  /** Why its line keeps it from moving. */
  readonly held?: string;
  /** Why it cannot be read. */
  readonly problem?: Problem;
}

const UNFINISHED: Problem = {
  message: 'its last install did not finish',
  remedy: 'Run `niwa apply`, which installs it again.',
};

async function readDeclared(context: Context, items: readonly PlanItem[]): Promise<Declared[]> {
  const here = items.filter(({ state }) => state !== 'skipped');
  const byKind = groupBy(here, ({ winner }) => winner.kind);
  const declared: Declared[] = [];
  for (const { name: kind, upgrade: upgrading } of context.kinds.all) {
    const own = byKind.get(kind);
    if (!upgrading || !own) continue;
    const named = own.map((item) => ({
      item,
      name: item.problem ? item.key : (upgrading.nameOf?.(item.declared) ?? item.key),
    }));
    const readable = named.flatMap(({ item, name }) => (item.problem ? [] : name));
    const { packages, problem } = await inventoryOf(upgrading, readable);
    for (const { item, name } of named) {
      const installed = packages?.get(name);
      const held = upgrading.heldBy?.(item.declared);
      declared.push({ item, name, installed, held, problem: item.problem ?? problem });
    }
  }
  return declared;
}

/** A target is what any verb takes, or a package's own name, or its title. */
function pick(
  { kinds }: Context,
  target: string,
  declared: readonly Declared[],
  items: readonly PlanItem[],
): Identity {
  const isNamed = namedBy(target, kinds);
  const identities = declared.map(({ item }) => item.identity);
  if (!identities.some(isNamed)) {
    const [alike, ...more] = declared.filter(({ name, installed }) =>
      [name, installed?.title].some((word) => word?.toLowerCase() === target.toLowerCase()),
    );
    if (alike && more.length === 0) return alike.item.identity;
    const other = items.find(({ identity }) => isNamed(identity));
    if (other) {
      throw new NiwaError('usage', {
        message: `${other.identity} is not a package that niwa can upgrade here`,
        location: other.winner.location,
        remedy: other.state === 'skipped' ? undefined : 'If the lock pins it, run `niwa update`.',
      });
    }
  }
  return pickExactly(target, identities, kinds, {
    message: `the config declares no package called "${target}"`,
    remedy: 'Run `niwa upgrade --dry-run -v` to see every package that it declares.',
  });
}

function standingOf(
  { item, name, installed, held, problem }: Declared,
  newer: Newer | undefined,
): Standing {
  const { identity, winner } = item;
  const { kind, privileged } = winner;
  const known = { identity, kind, name, privileged, title: installed?.title };
  if (problem) return { ...known, status: 'unknown', problem };
  if (!installed) return { ...known, status: 'absent' };
  const from = installed.version;
  if (newer?.problem) return { ...known, status: 'unknown', from, problem: newer.problem };
  const moves = newer && !(newer.held ?? held);
  if (item.unfinished && !moves) return { ...known, status: 'unknown', problem: UNFINISHED };
  if (!newer) return { ...known, status: 'current', from };
  const note = newer.held ?? held;
  return { ...known, status: note ? 'held' : 'outdated', from, to: newer.to, note };
}

/** Asks one kind's tool about its packages, and adds those that would move beside them. */
async function ask(
  kind: string,
  upgrading: Upgrading,
  declared: readonly Declared[],
  identityOf: Offers['identityOf'],
): Promise<Standing[]> {
  const names = declared.flatMap(({ name, installed, problem }) =>
    installed && !problem ? name : [],
  );
  if (names.length === 0) return declared.map((each) => standingOf(each, undefined));
  try {
    const newer = await upgrading.newer(names);
    const others = [...newer].flatMap(([name, { problem }]) =>
      problem || names.includes(name) ? [] : name,
    );
    const packages = others.length > 0 ? await upgrading.installed(others) : undefined;
    const beside = others.map((name): Standing => {
      const [from, to] = [packages?.get(name)?.version, newer.get(name)?.to];
      const identity = identityOf(kind, name);
      return { identity, kind, name, status: 'outdated', from, to, beside: true };
    });
    return [...declared.map((each) => standingOf(each, newer.get(each.name))), ...beside];
  } catch (error) {
    return declared.map((each) =>
      standingOf(
        names.includes(each.name) ? { ...each, problem: problemOf(error) } : each,
        undefined,
      ),
    );
  }
}

/** Finds what is declared and could be newer. It uses the network, takes no lock and writes nothing. */
export async function offers(
  context: Context,
  config: Config,
  { names = [], privileged, onProgress }: OfferOptions,
): Promise<Offers> {
  const { items, unloaded } = await plan(context, config);
  const declared = await readDeclared(context, items);
  const picked = new Set(names.map((target) => pick(context, target, declared, items)));
  const isPicked = ({ item }: Declared): boolean => picked.size === 0 || picked.has(item.identity);

  // A package and its alias may both be declared, and it moves only once.
  const byPlace = new Map<string, Declared>();
  for (const each of [...declared.filter(isPicked), ...declared]) {
    const place = formatIdentity(each.item.winner.kind, each.name);
    if (!byPlace.has(place)) byPlace.set(place, each);
  }
  const identityOf: Offers['identityOf'] = (kind, name) =>
    byPlace.get(formatIdentity(kind, name))?.item.identity ?? formatIdentity(kind, name);

  // One at a time, as two kinds may share a tool that refreshes its data when it is asked.
  const standings: Standing[] = [];
  const chosen = [...byPlace.values()].filter(isPicked);
  for (const [kind, group] of groupBy(chosen, ({ item }) => item.winner.kind)) {
    const { upgrade: upgrading } = context.kinds.get(kind);
    const identities = group.map(({ item }) => item.identity);
    onProgress?.({ type: 'working', identities, mayPrompt: false, doing: 'Asking about' });
    if (upgrading) standings.push(...(await ask(kind, upgrading, group, identityOf)));
    onProgress?.({ type: 'settled', count: 0 });
  }
  const withinRights = (each: Standing): Standing =>
    privileged === false && each.privileged && each.status === 'outdated'
      ? { ...each, status: 'held', note: 'it needs an administrator' }
      : each;
  const problems = unloaded && names.length === 0 ? [UNLOADED] : [];
  return { standings: standings.map(withinRights), problems, identityOf };
}
