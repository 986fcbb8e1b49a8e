import { type Fold, parseIdentity } from '@niwa/identity';
import {
  type Acknowledgement,
  type Actual,
  actualOf,
  type Config,
  claimOf,
  decide,
  groupBy,
  holds,
  type Identity,
  isMistake,
  type Kind,
  type Obsolete,
  type Orphan,
  type Plan,
  type PlanItem,
  type ReadOptions,
  type Unread,
} from '@niwa/model';
import type { Context } from './context.ts';
import { type Gathered, gather } from './gather.ts';
import { observe, unread } from './observe.ts';
import { readJournal } from './recovery.ts';

type Leftovers = Pick<Plan, 'orphans' | 'obsolete' | 'unreadOrphans' | 'partial'>;

interface Undeclared {
  readonly identity: Identity;
  readonly key: string;
  readonly kind: Kind;
  readonly acknowledged: Acknowledgement;
}

function isRemovable({ write }: Kind, key: string, actual: Actual): boolean {
  return write.remove !== undefined && (write.removable?.(key, actual) ?? true);
}

function dangles({ machine }: Context, { kind, key }: Undeclared): boolean {
  const path = kind.read.leadsTo?.(key);
  try {
    return path !== undefined && !machine.files.follow(path);
  } catch {
    // What cannot be looked at may well be there.
    return false;
  }
}

/** A kind may need those that come before it, as a formula needs its tap, so it goes before them. */
export function inOrderOfRemoval<T extends { readonly identity: Identity }>(
  { kinds }: Context,
  things: readonly T[],
): T[] {
  const byKind = groupBy(things, ({ identity }) => parseIdentity(identity).kind);
  return kinds.all.toReversed().flatMap(({ name }) => byKind.get(name) ?? []);
}

/** Those of these that would be offered for removal, were their lines deleted. What is in sync counts as acknowledged. */
export async function asOrphans(context: Context, items: readonly PlanItem[]): Promise<Orphan[]> {
  const lookups = items.flatMap(({ identity, key, state, declared, acknowledged }) => {
    const claim = state === 'in-sync' ? claimOf(declared) : acknowledged;
    return claim
      ? { identity, key, kind: context.kinds.get(declared.kind), acknowledged: claim }
      : [];
  });
  const { acknowledged: all } = await readJournal(context, { history: false });
  const seen = await observe(context, lookups, { fresh: true, acknowledged: all });
  return seen.flatMap(([{ identity, key, kind, acknowledged }, observation]) => {
    const actual = actualOf(observation);
    if (!actual || !isRemovable(kind, key, actual)) return [];
    return { identity, actual, acknowledged, edited: !holds(kind, acknowledged, actual, { key }) };
  });
}

/** The declared resource that now has the place of an undeclared one. */
function successorOf({ kind, key, acknowledged }: Undeclared, fold: Fold): Identity | undefined {
  try {
    const place = kind.identity?.occupies?.(key, acknowledged);
    return place && fold.occupancy.successorAt(place)?.identity;
  } catch {
    // A place that cannot be worked out cannot be observed either, and then nothing is decided.
    return undefined;
  }
}

/** All that the config would declare on a machine with nothing on it, if that can be known. */
export async function onNewMachine(context: Context, config: Config): Promise<Fold | undefined> {
  try {
    const everythingChanges = { changed: true, present: false, failed: false };
    const { fold, partial } = await gather(context, config, {
      pass: 'new-machine',
      predict: () => everythingChanges,
    });
    return partial ? undefined : fold;
  } catch (error) {
    if (isMistake(error)) return undefined;
    throw error;
  }
}

/** Sorts the acknowledgements that no line declares into offers, and those that are just obsolete. */
export async function findLeftovers(
  context: Context,
  config: Config,
  { fold, partial }: Gathered,
  readOptions: ReadOptions,
): Promise<Leftovers> {
  const undeclared = [...readOptions.acknowledged].flatMap(
    ([identity, acknowledged]): Undeclared[] => {
      if (fold.resources.has(identity)) return [];
      const { kind: name, key } = parseIdentity(identity);
      const kind = context.kinds.find(name);
      return kind ? [{ identity, key, kind, acknowledged }] : [];
    },
  );
  if (partial || undeclared.length === 0) return { orphans: [], obsolete: [], partial };

  // A line inside `if result.changed` runs once, and must not look deleted ever after.
  const imagined = await onNewMachine(context, config);
  if (!imagined) return { orphans: [], obsolete: [], partial: true };

  const orphans: Orphan[] = [];
  const obsolete: Obsolete[] = [];
  const unreadOrphans: Unread[] = [];
  for (const [lookup, observation] of await observe(context, undeclared, readOptions)) {
    const { identity, key, kind, acknowledged } = lookup;
    const successor = successorOf(lookup, fold);
    if (successor) obsolete.push({ identity, successor });
    if (successor || imagined.resources.has(identity) || successorOf(lookup, imagined)) continue;
    if ('problem' in observation) {
      // With its program gone, there is nothing left to remove it with.
      const { status, problem, lacks } = observation;
      if (status === 'unknown' && !lacks && !problem.guarded)
        unreadOrphans.push(unread(identity, problem));
      continue;
    }

    const actual = actualOf(observation);
    const { pull } = decide({ declared: false, actual: actual !== undefined, acknowledged: true });
    if (pull === 'offer' && actual && isRemovable(kind, key, actual)) {
      const edited = !holds(kind, acknowledged, actual, { key });
      orphans.push({ identity, actual, acknowledged, edited, dangles: dangles(context, lookup) });
    } else {
      obsolete.push({ identity });
    }
  }
  return { orphans, obsolete, unreadOrphans, partial };
}
