import { type Diagnostic, field, isSettled } from '@niwa/model';
import type * as engine from '@niwa/reconcile/engine';
import type { App } from './app.ts';
import { messageOf, placeOf, type Quoted, quote } from './diagnostics.ts';
import { type DescribedItem, describeItem } from './items.ts';
import type { AppliedItem, ApplyReport } from './library/reports.ts';
import { masked } from './masking.ts';

export interface DescribedOutcome extends DescribedItem {
  readonly status: AppliedItem['outcome'];
  readonly location: string | null;
  /** There is more to say of it than its status. */
  readonly remarkable: boolean;
}

/** What an apply did, in words. */
export interface Applied {
  readonly report: ApplyReport;
  readonly outcomes: readonly DescribedOutcome[];
  readonly failures: readonly Quoted[];
  /** A failed step ended the run before other work. */
  readonly stopped: boolean;
}

export interface Verified {
  readonly ok: boolean;
  readonly items: readonly DescribedItem[];
  readonly unsettled: readonly DescribedItem[];
}

function describeOutcome(app: App, outcome: engine.Outcome): DescribedOutcome {
  const { item, status, note, version, unforeseen, tolerated } = outcome;
  const problem = masked(outcome.problem);
  const described = describeItem(app, item);
  const what = problem?.message ?? (status === 'in-sync' ? undefined : described.detail);
  const remarks = [
    status === 'applied' && !what?.endsWith(` ${version}`) && version,
    status === 'applied' &&
      item.apply === 'leave' &&
      (field(item.declared.spec, 'absent') ? 'forced' : 'overwritten'),
    status === 'left' && 'left as it is',
    note,
    unforeseen && 'not foreseen by the plan',
    status === 'failed' && tolerated && 'the run went on',
  ].filter(Boolean);
  return {
    ...described,
    status,
    location: placeOf(item.winner.location),
    detail: [what, ...remarks].filter(Boolean).join('; ') || undefined,
    remedy: problem?.remedy,
    remarkable: !!note || !!unforeseen || item.notes.length > 0,
  };
}

/** What made a run fail, each at the line that asked for it. */
function failuresOf({ outcomes, errors }: engine.ApplyReport): Diagnostic[] {
  const failed = outcomes.flatMap(({ status, tolerated, problem, item }) =>
    problem && (status === 'failed' ? !tolerated : problem.output !== undefined)
      ? {
          ...problem,
          message: `${item.identity}: ${problem.message}`,
          location: item.winner.location,
        }
      : [],
  );
  return [...failed, ...errors];
}

export function describeRun(app: App, run: engine.ApplyReport): Applied {
  const outcomes = run.outcomes.map((outcome) => describeOutcome(app, outcome));
  const failures = quote(app.machine, failuresOf(run));
  const report = {
    entry: run.entry ?? null,
    errors: failures.map(messageOf),
    interrupted: run.interrupted,
    items: outcomes.map(({ detail = null, identity, location, status, remedy, state, unit }) => ({
      detail,
      identity,
      location,
      outcome: status,
      remedy,
      state,
      unit,
    })),
    notes: run.notes,
    ok: run.ok,
    orphans: run.orphans,
    unverified: null,
  };
  const stopped =
    run.outcomes.some(
      ({ status, tolerated, alone }) => status === 'failed' && !tolerated && !alone,
    ) && run.outcomes.some(({ status }) => status === 'unreached');
  return { report, outcomes, failures, stopped };
}

export function describeVerification(app: App, { ok, items }: engine.Verification): Verified {
  const described = items.map((item) => describeItem(app, item));
  return { ok, items: described, unsettled: described.filter(({ state }) => !isSettled(state)) };
}
