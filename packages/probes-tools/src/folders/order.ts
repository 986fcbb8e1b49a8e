// One path may lie inside another, so the order of a batch matters.
import {
  type ApplyTools,
  type Attempt,
  below,
  type Change,
  foldName,
  groupBy,
  problemOf,
  type Reversal,
} from '@niwa/model';

/** More would only share the same line, and a server may turn them away. */
const AT_ONCE = 4;

type Keyed = { readonly key: string };

const liesIn = (outer: Keyed, inner: Keyed): boolean =>
  !!below(foldName(outer.key), foldName(inner.key));

/** First those that lie in no other, then those that lie in one, and so on. */
function layers<T extends Keyed>(work: readonly T[]): T[][] {
  const byDepth = groupBy(work, (each) => work.filter((other) => liesIn(other, each)).length);
  return [...byDepth].sort(([a], [b]) => a - b).map(([, layer]) => layer);
}

export function innermostFirst<T extends Keyed>(work: readonly T[]): T[] {
  return layers(work).reverse().flat();
}

/** What was made leaves from the inside out, and what was removed comes back from the outside in. */
export function inOrderOfUndo<T extends Reversal>(reversals: readonly T[]): T[] {
  const made = reversals.filter(({ step }) => step.made !== null);
  const removed = reversals.filter(({ step }) => step.made === null);
  return [...innermostFirst(made), ...layers(removed).flat()];
}

/** Makes several changes at a time. One that lies in another waits for it, and is left if that fails. */
export async function together<C extends Change>(
  changes: readonly C[],
  { signal, advance }: ApplyTools,
  make: (change: C) => Promise<Attempt>,
): Promise<Map<C, Attempt>> {
  const attempts = new Map<C, Attempt>(changes.map((each) => [each, { status: 'untried' }]));
  const work = async (queue: Iterable<C>): Promise<void> => {
    for (const change of queue) {
      const hasPlace = changes.every(
        (other) => !liesIn(other, change) || attempts.get(other)?.status === 'tried',
      );
      if (signal?.aborted || !hasPlace) continue;
      attempts.set(
        change,
        await make(change).catch((error) => ({ status: 'failed', problem: problemOf(error) })),
      );
      advance?.(change);
    }
  };
  for (const layer of layers(changes)) {
    const queue = layer.values();
    await Promise.all(Array.from({ length: AT_ONCE }, () => work(queue)));
  }
  return attempts;
}
