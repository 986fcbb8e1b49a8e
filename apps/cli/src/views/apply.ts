import { type Diagnostic, isSettled, unitName } from '@niwa/model';
import type { ApplyReport, Outcome, Verification } from '@niwa/reconcile/engine';
import type { App } from '../app.ts';
import { type Badge, type Row, rowLines, tally } from '../ui/rows.ts';
import { count, type Line, paragraphs, tone } from '../ui/text.ts';
import { diagnosticJson, locationJson } from './diagnostic.ts';
import { detailOf, itemRow, remedyOnce, stateBadge } from './item.ts';
import { LEFT_ADVICE, orphanAdvice } from './plan.ts';

function badgeOf({ status, item }: Outcome): Badge {
  if (status === 'left') return stateBadge(item.state);
  if (status === 'unreached') return 'not reached';
  return status === 'in-sync' ? 'in sync' : status;
}

function outcomeDetail(app: App, outcome: Outcome): string | undefined {
  const { item, status, problem, note, version, unforeseen, tolerated } = outcome;
  const what = problem?.message ?? (status === 'in-sync' ? undefined : detailOf(app, item));
  const remarks = [
    status === 'applied' && version,
    status === 'applied' && item.apply === 'leave' && 'overwritten',
    status === 'left' && 'left as it is',
    note,
    unforeseen && 'not foreseen by the plan',
    status === 'failed' && tolerated && 'the run went on',
  ].filter(Boolean);
  return [what, ...remarks].filter(Boolean).join('; ') || undefined;
}

/** What made a run fail, each at the line that asked for it. */
export function failuresOf({ outcomes, errors }: ApplyReport): Diagnostic[] {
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

export function reportLines(
  app: App,
  report: ApplyReport,
  show: { all?: boolean; applied: boolean },
): Line[] {
  const { outcomes, notes, entry, interrupted, orphans } = report;
  const remedy = remedyOnce();
  const rows = outcomes
    .filter(({ status, item, note, unforeseen }) => {
      if (show.all || note || unforeseen || item.notes.length > 0) return true;
      return status === 'applied' ? show.applied || !report.ok : status !== 'in-sync';
    })
    .map(
      (outcome): Row => ({
        ...itemRow(app, outcome.item),
        badge: badgeOf(outcome),
        detail: outcomeDetail(app, outcome),
        notes: [
          ...outcome.item.notes,
          ...remedy(outcome.status === 'failed' ? undefined : outcome.problem),
        ],
      }),
    );
  const idle = report.ok && entry === undefined;
  return paragraphs(rowLines(rows, app.terminal.decorated), [
    [
      interrupted ? 'Interrupted. ' : '',
      idle ? 'Nothing was changed. ' : '',
      count(outcomes.length, 'resource'),
      ...(outcomes.length > 0 ? [': ', ...tally(outcomes.map(badgeOf))] : []),
      '.',
    ],
    ...notes,
    ...orphanAdvice(orphans.length),
    ...(outcomes.some(({ status }) => status === 'left') ? [LEFT_ADVICE] : []),
  ]);
}

export function verificationLines(app: App, { ok, items }: Verification): Line[] {
  const badges = tally(items.map(({ state }) => stateBadge(state)));
  if (ok) return [[tone('good', 'Verified'), ...(items.length > 0 ? [': ', ...badges] : []), '.']];
  const rows = items.filter(({ state }) => !isSettled(state)).map((item) => itemRow(app, item));
  return paragraphs(
    [[tone('bad', 'Verification failed'), ': ', ...badges, '.']],
    rowLines(rows, app.terminal.decorated),
  );
}

export function reportJson(app: App, report: ApplyReport, verification?: Verification): object {
  return {
    entry: report.entry ?? null,
    errors: failuresOf(report).map(diagnosticJson),
    interrupted: report.interrupted,
    items: report.outcomes.map((outcome) => ({
      detail: outcomeDetail(app, outcome) ?? null,
      identity: outcome.item.identity,
      location: locationJson(outcome.item.winner.location),
      outcome: outcome.status,
      remedy: outcome.problem?.remedy,
      state: outcome.item.state,
      unit: unitName(outcome.item.winner),
    })),
    notes: report.notes,
    ok: report.ok && (verification?.ok ?? true),
    orphans: report.orphans,
    unverified:
      verification?.items.filter(({ state }) => !isSettled(state)).map((item) => item.identity) ??
      null,
  };
}
