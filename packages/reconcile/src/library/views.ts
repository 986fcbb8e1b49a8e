// What the engine reports, in the library's few shapes.
import type { Entry, Orphan, PlanItem } from '@niwa/model';
import type * as engine from '../outcome.ts';
import type { UndoOutcome } from '../reverser.ts';
import type { UndoReport } from '../undo.ts';
import { NOTHING, valueIn } from './specs.ts';
import type { Outcome, Report, Resource, Run, State, Status } from './types.ts';

const STATUSES: Readonly<Record<(engine.Outcome | UndoOutcome)['status'], Status>> = {
  applied: 'changed',
  reversed: 'changed',
  'in-sync': 'unchanged',
  passed: 'unchanged',
  skipped: 'unchanged',
  manual: 'unchanged',
  kept: 'unchanged',
  irreversible: 'unchanged',
  left: 'left',
  edited: 'left',
  unknown: 'unknown',
  failed: 'failed',
  unreached: 'unreached',
};

function outcomeOf(outcome: engine.Outcome | UndoOutcome): Outcome {
  const { identity } = 'item' in outcome ? outcome.item : outcome;
  const { status, note } = outcome;
  const problem = status === 'kept' ? note : outcome.problem?.message;
  return { identity, status: STATUSES[status], ...(problem && { problem }) };
}

/** What the plan foresaw and the config then did not declare is left out. */
export function reportOf({
  ok,
  outcomes,
  errors,
}: Pick<engine.ApplyReport | UndoReport, 'ok' | 'outcomes' | 'errors'>): Report {
  return {
    ok,
    outcomes: outcomes.flatMap((each) => (each.status === 'passed' ? [] : outcomeOf(each))),
    errors: errors.map(({ message }) => message),
  };
}

function stateOf({ state, acknowledged }: PlanItem): State {
  // Nobody removed what the last apply left absent.
  if (state === 'missing' && acknowledged?.spec === NOTHING) return 'pending';
  // Only niwa's own kinds are ever one of these two.
  return state === 'manual' || state === 'skipped' ? 'unknown' : state;
}

export function resourceOf(item: PlanItem): Resource {
  const { identity, declared, actual, acknowledged, problem } = item;
  return {
    identity,
    state: stateOf(item),
    declared: valueIn(declared),
    actual: valueIn(actual),
    acknowledged: valueIn(acknowledged),
    problem: problem?.message,
  };
}

export function orphanOf({ identity, actual, acknowledged }: Orphan): Resource {
  return {
    identity,
    state: 'orphan',
    actual: valueIn(actual),
    acknowledged: valueIn(acknowledged),
  };
}

export function runOf({ when, steps }: Entry): Run {
  const changes = steps.map(({ identity, found, made }) => ({
    identity,
    before: valueIn(found),
    after: valueIn(made),
  }));
  return { when, changes };
}
