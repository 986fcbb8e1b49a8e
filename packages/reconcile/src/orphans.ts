import { type Fold, parseIdentity } from '@niwa/identity';
import {
  type Acknowledgement,
  actualOf,
  type Config,
  decide,
  holds,
  type Identity,
  type Kind,
  NiwaError,
  type Obsolete,
  type Orphan,
  type Plan,
  type ReadOptions,
} from '@niwa/model';
import type { Context } from './context.ts';
import { type Gathered, gather } from './gather.ts';
import { observe } from './observe.ts';

type Leftovers = Pick<Plan, 'orphans' | 'obsolete' | 'partial'>;

interface Undeclared {
  readonly identity: Identity;
  readonly key: string;
  readonly kind: Kind;
  readonly acknowledged: Acknowledgement;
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
    if (error instanceof NiwaError && error.code === 'config') return undefined;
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
  for (const [lookup, observation] of await observe(context, undeclared, readOptions)) {
    const { identity, key, kind, acknowledged } = lookup;
    const successor = successorOf(lookup, fold);
    if (successor) obsolete.push({ identity, successor });
    if (successor || 'problem' in observation) continue;
    if (imagined.resources.has(identity) || successorOf(lookup, imagined)) continue;

    const actual = actualOf(observation);
    const { pull } = decide({ declared: false, actual: actual !== undefined, acknowledged: true });
    if (
      pull === 'offer' &&
      actual &&
      kind.write.remove &&
      (kind.write.removable?.(key, actual) ?? true)
    ) {
      const edited = !holds(kind, acknowledged, actual, { key });
      orphans.push({ identity, actual, acknowledged, edited });
    } else {
      obsolete.push({ identity });
    }
  }
  return { orphans, obsolete, partial };
}
