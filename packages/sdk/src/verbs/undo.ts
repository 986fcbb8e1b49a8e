import { parseIdentity } from '@niwa/identity';
import { type Diagnostic, effectName, FORGOTTEN, IRREVERSIBLE } from '@niwa/model';
import * as engine from '@niwa/reconcile/engine';
import type { RunHooks } from '@niwa/write-back';
import type { App } from '../app.ts';
import { messageOf, needsConsent, type Quoted, quote } from '../diagnostics.ts';
import type { UndoneStep, UndoReport } from '../library/reports.ts';
import { masked } from '../masking.ts';
import { shellWord } from '../words.ts';

export interface DescribedStep {
  readonly verb: string;
  readonly entry: number;
  /** As a screen shows it. */
  readonly identity: string;
  readonly detail: string;
}

export interface UndoRequest extends RunHooks, Pick<engine.UndoOptions, 'target' | 'force'> {
  readonly yes?: boolean;
  /** The steps that need a consent, which has not been given yet. */
  readonly onPreview?: (steps: readonly DescribedStep[]) => void;
  /** Asks a person, when there is no `yes`. Throw to call the run off. */
  readonly confirm?: (steps: number) => Promise<void>;
  readonly onCount?: (steps: number) => void;
}

export interface Undone {
  readonly report: UndoReport;
  readonly outcomes: readonly (DescribedStep & {
    readonly status: UndoneStep['outcome'];
    readonly note?: string;
  })[];
  readonly failures: readonly Quoted[];
}

function wayBack(app: App, { identity, step, stays, damaged }: engine.Undoing): string {
  if (damaged) return 'its record is damaged';
  const move = engine.moveOf(step);
  if (move) return stays ?? `back to ${move.from}`;
  if (effectName(step.effect) === IRREVERSIBLE) return 'cannot be taken back';
  if (step.effect === FORGOTTEN) return 'acknowledged again';
  if (step.found === undefined) return 'back to how it was';
  return step.found === null ? 'remove' : `back to ${engine.describe(app, identity, step.found)}`;
}

function outcomeDetail(app: App, outcome: engine.UndoOutcome): string {
  const { status, problem, note } = outcome;
  if (status === 'irreversible') return 'cannot be taken back';
  if (problem || status === 'kept') return masked(problem)?.message ?? note ?? '';
  return [wayBack(app, outcome), note].filter(Boolean).join('; ');
}

function failuresOf({ outcomes, errors }: engine.UndoReport): Diagnostic[] {
  const stops = outcomes.flatMap(({ identity, problem }) =>
    problem ? { ...problem, message: `undo stopped at ${identity}: ${problem.message}` } : [],
  );
  return [...stops, ...errors];
}

function describeStep(app: App, undoing: engine.Undoing): DescribedStep {
  const { verb, entry, identity } = undoing;
  return { verb, entry, identity: app.shown(identity), detail: wayBack(app, undoing) };
}

/** An undo with a target leaves the config alone, though the same run may have edited it. */
async function editsLeft(app: App, { outcomes }: engine.UndoReport): Promise<string[]> {
  const undone = outcomes.find(({ status }) => status === 'reversed');
  if (!undone) return [];
  const { identity, verb, entry, step } = undone;
  const { applies } = await engine.readJournal(app);
  const isEdited = applies
    .find(({ id }) => id === entry)
    ?.steps.some((each) => app.kinds.find(parseIdentity(each.identity).kind)?.untracked);
  if (!isEdited) return [];
  const sequel =
    step.made === null
      ? `Declare ${identity} again if it is to stay.`
      : `While a line declares ${identity}, the next apply brings it back; \`niwa remove ${shellWord(identity)}\` takes the line out.`;
  return [`That ${verb} also edited the config, which was not undone. ${sequel}`];
}

export async function undo(app: App, request: UndoRequest): Promise<Undone> {
  const { target, force, yes, confirm, signal, onProgress } = request;
  const run = await engine.undo(app, app.writer(), {
    config: app.script.exists() ? app.script.config : undefined,
    target,
    force,
    signal,
    onProgress,
    async review(steps) {
      // A rehearsal needs no yes, but a person who is there is still asked.
      if (!yes && (confirm || !app.machine.sandbox)) {
        request.onPreview?.(steps.map((step) => describeStep(app, step)));
        if (!confirm) throw needsConsent('undo');
        await confirm(steps.length);
      }
      request.onCount?.(steps.length);
      request.onStart?.();
    },
  });

  const { interrupted, ok } = run;
  const notes = [...run.notes, ...(target === undefined ? [] : await editsLeft(app, run))];
  const failures = quote(app.machine, failuresOf(run));
  const steps = run.outcomes.map((outcome) => ({
    detail: outcomeDetail(app, outcome),
    entry: outcome.entry,
    identity: outcome.identity,
    outcome: outcome.status,
  }));
  const outcomes = run.outcomes.map((outcome) => ({
    ...describeStep(app, outcome),
    detail: outcomeDetail(app, outcome),
    status: outcome.status,
    note: outcome.note,
  }));
  return {
    report: { errors: failures.map(messageOf), interrupted, notes, ok, steps },
    outcomes,
    failures,
  };
}
