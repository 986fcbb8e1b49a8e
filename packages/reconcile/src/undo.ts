import { parseIdentity, pickExactly, pickTarget } from '@niwa/identity';
import { type Journal, wasInterrupted } from '@niwa/journal';
import {
  type Config,
  type Diagnostic,
  type Entry,
  effectName,
  IRREVERSIBLE,
  OWN_EFFECTS,
  type Step,
  UNCHANGED,
  type Writer,
} from '@niwa/model';
import { errorsOf } from './apply.ts';
import type { Context } from './context.ts';
import { gather } from './gather.ts';
import type { RunOptions } from './outcome.ts';
import { conclude, readJournal, withSession } from './recovery.ts';
import { isStop, type Undoing, type UndoOutcome } from './reverser.ts';
import { undoInTurn } from './undo-run.ts';
import { foreseeRollBacks, withTied } from './upgrade-undo.ts';

export interface UndoOptions extends RunOptions {
  /** Defines the config's own kinds, if a step is of one. */
  readonly config?: Config;
  /** Only this resource's newest step, in place of the newest entry. */
  readonly target?: string;
  /** Goes on past a resource that has changed since, and passes over a step that cannot be undone. */
  readonly force?: boolean;
  /** The last word before anything changes. Throw to call the run off. */
  readonly review?: (steps: readonly Undoing[]) => Promise<void>;
}

export interface UndoReport {
  /** Newest step first; empty when there was nothing to undo. */
  readonly outcomes: readonly UndoOutcome[];
  readonly notes: readonly string[];
  readonly errors: readonly Diagnostic[];
  readonly interrupted: boolean;
  readonly ok: boolean;
}

/** An entry of niwa 0.2 does not say, but only an apply leaves the config repo alone. */
export function verbOf({ kinds }: Context, { verb, steps }: Entry): string {
  const isEdit = ({ identity }: Step): boolean =>
    !!kinds.find(parseIdentity(identity).kind)?.untracked;
  return verb ?? (steps.some(isEdit) ? 'edit' : 'apply');
}

/**
 * niwa 0.2 removed orphans by name, so a thing could go before what needs it. Each removal's place
 * goes to the one that would have been made there today: the last of the kinds first.
 */
function stepsOf({ kinds }: Context, { verb, steps }: Entry): readonly Step[] {
  if (verb !== undefined) return steps;
  const names = kinds.all.flatMap(({ name, untracked }) => (untracked ? [] : name));
  const rank = ({ identity }: Step): number => names.indexOf(parseIdentity(identity).kind);
  const isRemoval = (step: Step): boolean => step.made === null && rank(step) >= 0;
  const removals = steps.filter(isRemoval).sort((a, b) => rank(b) - rank(a));
  return steps.map((step) => (isRemoval(step) && removals.shift()) || step);
}

function select(context: Context, { applies }: Journal, target: string | undefined): Undoing[] {
  const { kinds } = context;
  const newest = applies.findLast(({ steps }) => steps.length > 0);
  const candidates = target === undefined ? applies.filter((entry) => entry === newest) : applies;
  const steps = candidates
    .flatMap((entry) => {
      const verb = verbOf(context, entry);
      return stepsOf(context, entry).map((step): Undoing => {
        const identity = kinds.normalise(step.identity);
        return { identity, kind: parseIdentity(identity).kind, entry: entry.id, verb, step };
      });
    })
    .reverse();
  if (target === undefined) return steps;

  const identities = steps.flatMap(({ identity, kind }) =>
    kinds.find(kind)?.untracked ? [] : identity,
  );
  // A path or a whole identity says just what is meant, and is never taken for the start of another.
  const isWhole =
    /^[~/]/.test(target) || (target.includes(':') && !!kinds.find(parseIdentity(target).kind));
  const picked = (isWhole ? pickExactly : pickTarget)(target, identities, kinds, {
    message: `no apply has changed anything called "${target}"`,
    remedy:
      'Run `niwa history` to see what can be undone. A pull or an add is undone whole, with no target.',
  });
  const newestOwn = steps.find(({ identity }) => identity === picked);
  return newestOwn ? withTied(newestOwn, steps) : [];
}

/** Takes back the newest entry, last step first. */
export async function undo(
  context: Context,
  writer: Writer,
  options: UndoOptions = {},
): Promise<UndoReport> {
  const steps = select(context, await readJournal(context), options.target);
  let report: UndoReport = { outcomes: [], notes: [], errors: [], interrupted: false, ok: true };
  const finish = async (): Promise<void> => {
    report = await takeBack(context, writer, options);
  };
  // Only a kind that the config defines needs the config, so a broken one is otherwise no bar.
  const needsConfig = steps.some(({ kind, step }) => {
    const effect = effectName(step.effect);
    const isOwn = Object.values<string>(OWN_EFFECTS).includes(effect);
    return isOwn || (!context.kinds.find(kind) && effect !== IRREVERSIBLE);
  });
  if (options.config && needsConfig)
    await gather(context, options.config, { pass: 'check', predict: () => UNCHANGED, finish });
  else if (steps.length > 0 || wasInterrupted(context.machine)) await finish();
  return report;
}

function takeBack(context: Context, writer: Writer, options: UndoOptions): Promise<UndoReport> {
  const { target, signal } = options;
  return withSession(context, writer, async (session) => {
    const { ledger } = session;
    // A step of a kind that is not here is refused for that reason, which says more.
    const checked = select(context, ledger.journal, target).map((each) =>
      context.kinds.find(each.kind) && !ledger.isIntact(each.step)
        ? { ...each, damaged: true }
        : each,
    );
    const steps = await foreseeRollBacks(context, checked);
    if (steps.length > 0) await options.review?.(steps);

    const reached = new Map<Step, UndoOutcome>();
    const ended: unknown[] = [];
    await undoInTurn(context, session, steps, { ...options, writer }, reached).catch((error) => {
      ended.push(error);
    });
    const notes = await conclude(context, session, writer).catch((error) => {
      ended.push(error);
      return [];
    });

    const outcomes = steps.map(
      (undoing): UndoOutcome => reached.get(undoing.step) ?? { ...undoing, status: 'unreached' },
    );
    const errors = ended.flatMap(errorsOf);
    const ok = !outcomes.some(isStop) && errors.length === 0;
    return { outcomes, notes, errors, interrupted: signal?.aborted ?? false, ok };
  });
}
