import { type Diagnostic, effectName, IRREVERSIBLE } from '@niwa/model';
import { describe, type Undoing, type UndoOutcome, type UndoReport } from '@niwa/reconcile/engine';
import type { App } from '../app.ts';
import { type Badge, type Row, rowLines, tally } from '../ui/rows.ts';
import { count, type Line, paragraphs } from '../ui/text.ts';
import { diagnosticJson } from './diagnostic.ts';
import { shown } from './item.ts';

const BADGES: Readonly<Record<UndoOutcome['status'], Badge>> = {
  reversed: 'undone',
  kept: 'kept',
  irreversible: 'irreversible',
  edited: 'changed',
  failed: 'failed',
  unreached: 'not reached',
};

function wayBack(app: App, { identity, step }: Undoing): string {
  if (effectName(step.effect) === IRREVERSIBLE) return 'cannot be taken back';
  if (step.found === undefined) return 'back to how it was';
  return step.found === null ? 'remove' : `back to ${describe(app, identity, step.found)}`;
}

function stepRow(app: App, undoing: Undoing): Row {
  const { entry, verb, identity } = undoing;
  return {
    group: `${verb} ${entry}`,
    badge: 'undo',
    identity: shown(app, identity),
    detail: wayBack(app, undoing),
  };
}

export function previewLines(app: App, steps: readonly Undoing[]): Line[] {
  return rowLines(
    steps.map((undoing) => stepRow(app, undoing)),
    app.terminal.decorated,
  );
}

function outcomeDetail(app: App, outcome: UndoOutcome): string {
  const { status, problem, note } = outcome;
  if (status === 'irreversible') return 'cannot be taken back';
  if (problem || status === 'kept') return problem?.message ?? note ?? '';
  return [wayBack(app, outcome), note].filter(Boolean).join('; ');
}

export function failuresOf({ outcomes, errors }: UndoReport): Diagnostic[] {
  const stops = outcomes.flatMap(({ identity, problem }) =>
    problem ? { ...problem, message: `undo stopped at ${identity}: ${problem.message}` } : [],
  );
  return [...stops, ...errors];
}

export function reportLines(app: App, report: UndoReport, show: { undone: boolean }): Line[] {
  const { outcomes, notes, interrupted } = report;
  if (outcomes.length === 0) return ['Nothing to undo.'];
  const rows = outcomes
    .filter(({ status, note }) => show.undone || !report.ok || status !== 'reversed' || note)
    .map((outcome) => ({
      ...stepRow(app, outcome),
      badge: BADGES[outcome.status],
      detail: outcomeDetail(app, outcome),
    }));
  const badges = tally(outcomes.map(({ status }) => BADGES[status]));
  return paragraphs(rowLines(rows, app.terminal.decorated), [
    [interrupted ? 'Interrupted. ' : '', `${count(outcomes.length, 'step')}: `, ...badges, '.'],
    ...notes,
  ]);
}

export function reportJson(app: App, report: UndoReport): object {
  return {
    errors: failuresOf(report).map(diagnosticJson),
    interrupted: report.interrupted,
    notes: report.notes,
    ok: report.ok,
    steps: report.outcomes.map((outcome) => ({
      detail: outcomeDetail(app, outcome),
      entry: outcome.entry,
      identity: outcome.identity,
      outcome: outcome.status,
    })),
  };
}
