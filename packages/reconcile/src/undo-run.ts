import type { Session } from '@niwa/journal';
import { NO_RIGHTS } from '@niwa/kind';
import type { Problem, Step, Writer } from '@niwa/model';
import { endOfBatch } from './attempts.ts';
import type { Context } from './context.ts';
import type { RunOptions } from './outcome.ts';
import { intentOf, isStop, Reverser, type Undoing, type UndoOutcome } from './reverser.ts';
import { isUpgrade } from './upgrade-step.ts';
import { rollBack } from './upgrade-undo.ts';

const DAMAGED_STEP: Problem = {
  message: "the journal's record of this step is damaged",
  remedy: 'Restore journal.json from a backup.',
};

const HOW_TO_PASS =
  'If it cannot be put right, `niwa undo --force` passes over this step for good.';

/** An entry may change one resource twice, and the later step must be gone before the earlier. */
function untilRepeat(batch: readonly Undoing[]): readonly Undoing[] {
  const seen = new Set<string>();
  const repeat = batch.findIndex(({ identity }) => seen.size === seen.add(identity).size);
  return repeat < 0 ? batch : batch.slice(0, repeat);
}

/** Damaged steps and upgrades each go their own way, and so in batches of their own. */
function whileAlike(batch: readonly Undoing[]): readonly Undoing[] {
  const ways = batch.map(({ step, damaged }) => (damaged ? 'damaged' : isUpgrade(step)));
  const other = ways.findIndex((way) => way !== ways[0]);
  return other < 0 ? batch : batch.slice(0, other);
}

/** A step that only lacked an administrator's rights can still be undone, so it keeps its way back. */
function isPassable({ status, problem }: UndoOutcome): boolean {
  return status === 'failed' && problem?.message !== NO_RIGHTS.message;
}

function withWayOut(outcome: UndoOutcome): UndoOutcome {
  const { problem } = outcome;
  if (!problem || !isPassable(outcome) || problem.remedy?.includes('--force')) return outcome;
  const remedy = [problem.remedy, HOW_TO_PASS].filter(Boolean).join(' ');
  return { ...outcome, problem: { ...problem, remedy } };
}

/** The step leaves the journal. What it made stays, and so does the acknowledgement of that. */
function passOver(session: Session, { problem, ...outcome }: UndoOutcome): UndoOutcome {
  const { identity, step } = outcome;
  const intent = intentOf({ ...outcome, step: { ...step, superseded: undefined } });
  session.note(intent, { type: 'settlement', identity, happened: true });
  return { ...outcome, status: 'kept', note: `passed over: ${problem?.message}` };
}

/**
 * Takes steps back in their order, and gives each outcome as it is reached. It stops at the first that
 * fails. With `force` it passes over that one, which would otherwise bar the way to every earlier run.
 */
export async function undoInTurn(
  context: Context,
  session: Session,
  steps: readonly Undoing[],
  options: RunOptions & { readonly writer: Writer; readonly force?: boolean },
  reached: Map<Step, UndoOutcome>,
): Promise<void> {
  const { writer, force, signal } = options;
  const reverser = new Reverser(context, session, writer, options);
  const queue = [...steps];
  // Damage is known beforehand, so it stops an undo before anything has changed.
  const damaged = force ? undefined : steps.find((each) => each.damaged);
  let start = damaged ? steps.indexOf(damaged) : 0;

  for (let first = queue[start]; first && !signal?.aborted; first = queue[start]) {
    const kind = context.kinds.find(first.kind);
    const batch = whileAlike(untilRepeat(queue.slice(start, endOfBatch(queue, start, kind))));
    let outcomes: UndoOutcome[];
    if (first.damaged)
      outcomes = batch.map((each) => ({ ...each, status: 'failed', problem: DAMAGED_STEP }));
    else if (isUpgrade(first.step)) outcomes = await rollBack(context, session, batch, options);
    else outcomes = await reverser.reverse(kind, batch);

    const stops = outcomes.filter((each) => isStop(each) && each.status !== 'unreached');
    const passes = force && !signal?.aborted && stops.length > 0 && stops.every(isPassable);
    for (const each of outcomes)
      reached.set(
        each.step,
        passes && isPassable(each) ? passOver(session, each) : withWayOut(each),
      );
    if (!passes && outcomes.some(isStop)) return;

    start += batch.length;
    const untried = batch.filter(
      ({ step }) => (reached.get(step)?.status ?? 'unreached') === 'unreached',
    );
    if (passes) queue.splice(start, 0, ...untried);
  }
}
