// An installer or a command that is cut short may leave something that reads as whole. The journal
// therefore marks its resource as unfinished, and the mark stays until a step of it has succeeded.
import type { Settlement } from '@niwa/journal';
import type { Attempt, Kind } from '@niwa/model';

export const UNFINISHED_NOTE = 'its last step did not finish, so it is done again';

/**
 * Adds to a settlement what the step means for that mark. There is no `attempt` when the run died.
 * `leftSomething` says that the step, had it failed, would have left something that could mislead.
 */
export function markUnfinished(
  kind: Kind | undefined,
  settlement: Settlement,
  attempt: Attempt | undefined,
  leftSomething: boolean,
): Settlement {
  if (!kind?.write.nonAtomic || attempt?.status === 'untried') return settlement;
  if (attempt && (!('problem' in attempt) || attempt.ranToEnd))
    return { ...settlement, unfinished: false };
  return leftSomething && !attempt?.untouched ? { ...settlement, unfinished: true } : settlement;
}
