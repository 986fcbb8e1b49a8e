import { type Attempt, type Attempts, type Claim, type Kind, problemOf } from '@niwa/model';

/** Pairs each piece of work with the kind's word on it. An exception fails them all. */
export async function attemptAll<Work extends Key, Key>(
  work: readonly Work[],
  attempt: () => Promise<Attempts<Key>>,
): Promise<[Work, Attempt][]> {
  if (work.length === 0) return [];
  try {
    const attempts = await attempt();
    return work.map((each) => [each, attempts?.get(each) ?? { status: 'tried' }]);
  } catch (error) {
    return work.map((each) => [each, { status: 'failed', problem: problemOf(error) }]);
  }
}

/** Where the batch that begins at `start` ends: at another kind, or at the kind's limit. */
export function endOfBatch<T extends { readonly kind: string }>(
  queue: readonly T[],
  start: number,
  kind: Kind | undefined,
): number {
  const limit = Math.min(queue.length, start + (kind?.write.batchSize ?? Number.POSITIVE_INFINITY));
  let end = start + 1;
  while (end < limit && queue[end]?.kind === queue[start]?.kind) end++;
  return end;
}

/** Whether a batch with these claims may ask for a password. */
export function mayPrompt({ write }: Kind, claims: readonly Claim[]): boolean {
  return write.mayPrompt ?? claims.some((claim) => write.mayPromptFor?.(claim));
}
