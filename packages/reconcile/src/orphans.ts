import { type Fold, parseIdentity } from '@niwa/identity';
import {
  type Acknowledgement,
  actualOf,
  type Config,
  decide,
  holds,
  type Identity,
  type Lapse,
  type Looking,
  NiwaError,
  type Orphan,
  type Plan,
  type Provider,
} from '@niwa/model';
import type { Context } from './context.ts';
import { type Gathered, gather } from './gather.ts';
import { observe } from './observe.ts';

type Leftovers = Pick<Plan, 'orphans' | 'lapses' | 'partial'>;

interface Undeclared {
  readonly identity: Identity;
  readonly key: string;
  readonly provider: Provider;
  readonly acknowledged: Acknowledgement;
}

/** The declared resource that now has the place of an undeclared one. */
function successorOf(
  { provider, key, acknowledged }: Undeclared,
  fold: Fold,
): Identity | undefined {
  try {
    const place = provider.occupies?.(key, acknowledged);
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

/** Sorts the acknowledgements that no line declares into offers, and those that just lapse. */
export async function findLeftovers(
  context: Context,
  config: Config,
  { fold, partial }: Gathered,
  looking: Looking,
): Promise<Leftovers> {
  const undeclared = [...looking.acknowledged].flatMap(([identity, acknowledged]): Undeclared[] => {
    if (fold.resources.has(identity)) return [];
    const { kind, key } = parseIdentity(identity);
    const provider = context.kinds.find(kind);
    return provider ? [{ identity, key, provider, acknowledged }] : [];
  });
  if (partial || undeclared.length === 0) return { orphans: [], lapses: [], partial };

  // A line inside `if result.changed` runs once, and must not look deleted ever after.
  const imagined = await onNewMachine(context, config);
  if (!imagined) return { orphans: [], lapses: [], partial: true };

  const orphans: Orphan[] = [];
  const lapses: Lapse[] = [];
  for (const [subject, observation] of await observe(context, undeclared, looking)) {
    const { identity, key, provider, acknowledged } = subject;
    const successor = successorOf(subject, fold);
    if (successor) lapses.push({ identity, successor });
    if (successor || 'problem' in observation) continue;
    if (imagined.resources.has(identity) || successorOf(subject, imagined)) continue;

    const actual = actualOf(observation);
    const { pull } = decide({ declared: false, actual: actual !== undefined, acknowledged: true });
    if (
      pull === 'offer' &&
      actual &&
      provider.remove &&
      (provider.removable?.(key, actual) ?? true)
    ) {
      const edited = !holds(provider, acknowledged, actual, { key });
      orphans.push({ identity, actual, acknowledged, edited });
    } else {
      lapses.push({ identity });
    }
  }
  return { orphans, lapses, partial };
}
