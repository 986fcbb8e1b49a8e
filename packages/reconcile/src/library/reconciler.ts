import path from 'node:path';
import { createMachine, createWriter } from '@niwa/machine';
import { NiwaError, type PlanItem, problemOf, systemCode } from '@niwa/model';
import { apply } from '../apply.ts';
import { createContext } from '../context.ts';
import { atDesk } from '../desk.ts';
import type * as engine from '../outcome.ts';
import { plan } from '../plan.ts';
import type { UndoOutcome } from '../reverser.ts';
import { undo } from '../undo.ts';
import { adaptConfig, adaptProvider, valueIn } from './adapters.ts';
import { ReconcileError } from './error.ts';
import type {
  Outcome,
  Reconciler,
  ReconcilerOptions,
  Resource,
  RunOptions,
  Status,
} from './types.ts';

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
  const { status, problem } = outcome;
  return { identity, status: STATUSES[status], ...(problem && { problem: problem.message }) };
}

function resourceOf(item: PlanItem): Resource {
  const { identity, state, declared, actual, acknowledged, problem } = item;
  return {
    identity,
    // Only niwa's own kinds are ever one of those two.
    state: state === 'manual' || state === 'skipped' ? 'unknown' : state,
    declared: valueIn(declared),
    actual: valueIn(actual),
    acknowledged: valueIn(acknowledged),
    problem: problem?.message,
  };
}

function runOptions({ signal, onWrite }: RunOptions): engine.RunOptions {
  return {
    signal,
    onProgress(progress) {
      if (progress.type === 'working')
        for (const identity of progress.identities) onWrite?.(identity);
    },
  };
}

/** Whatever a caller's own code throws comes back to the caller as it is. */
function translated(cause: unknown): never {
  if (cause instanceof NiwaError) throw new ReconcileError(cause.code, cause.message, { cause });
  throw systemCode(cause)
    ? new ReconcileError('machine', problemOf(cause).message, { cause })
    : cause;
}

/** niwa's engine over your own kinds. It touches nothing but `state`, and what the providers do. */
export function createReconciler({ state, providers }: ReconcilerOptions): Reconciler {
  const kinds = providers.map(({ kind }) => kind);
  const unfit = kinds.find((kind, index) => !/^[^:]+$/.test(kind) || kinds.indexOf(kind) < index);
  if (unfit !== undefined)
    throw new ReconcileError(
      'usage',
      `"${unfit}" cannot be a kind: each needs a name of its own, with no colon`,
    );
  if (!state) throw new ReconcileError('usage', 'state must name a folder');

  const folder = path.resolve(state);
  const options = { env: { HOME: folder } };
  const machine = createMachine(options);
  const paths = { ...machine.paths, state: folder };
  const context = createContext({ ...machine, paths }, providers.map(adaptProvider));
  const writer = createWriter(options);

  const reconciler: Reconciler = {
    async plan(config) {
      const { items, orphans } = await plan(context, adaptConfig(config)).catch(translated);
      const leftovers = orphans.map(
        ({ identity, actual, acknowledged }): Resource => ({
          identity,
          state: 'orphan',
          actual: valueIn(actual),
          acknowledged: valueIn(acknowledged),
        }),
      );
      return {
        resources: [...items.map(resourceOf), ...leftovers],
        converged: items.every((item) => item.state === 'in-sync'),
      };
    },

    async apply(config, { force, ...rest } = {}) {
      const { ok, outcomes, errors } = await apply(context, adaptConfig(config), writer, {
        ...runOptions(rest),
        force: force === true || undefined,
        review: async () => ({ force: typeof force === 'object' ? force : [] }),
      }).catch(translated);
      return {
        ok,
        outcomes: outcomes.map(outcomeOf),
        errors: errors.map(({ message }) => message),
      };
    },

    async remove(config, identity) {
      const { resources } = await reconciler.plan(config);
      if (!resources.some((each) => each.identity === identity && each.state === 'orphan'))
        throw new ReconcileError('usage', `${identity} is not an orphan, so it was not removed`);
      const { value } = await atDesk(context, writer, {}, (desk) => desk.remove(identity)).catch(
        translated,
      );
      const outcomes = value ? [outcomeOf(value)] : [];
      return { ok: outcomes.every(({ status }) => status === 'changed'), outcomes, errors: [] };
    },

    async undo({ identity, force, ...rest } = {}) {
      const { ok, outcomes, errors } = await undo(context, writer, {
        ...runOptions(rest),
        target: identity,
        force,
      }).catch(translated);
      return {
        ok,
        outcomes: outcomes.map(outcomeOf),
        errors: errors.map(({ message }) => message),
      };
    },
  };
  return reconciler;
}
