import path from 'node:path';
import { parseIdentity } from '@niwa/identity';
import { createMachine, createWriter } from '@niwa/machine';
import { NiwaError, type PlanItem, problemOf, systemCode } from '@niwa/model';
import { apply } from '../apply.ts';
import { createContext } from '../context.ts';
import type * as engine from '../outcome.ts';
import { plan } from '../plan.ts';
import type { UndoOutcome } from '../reverser.ts';
import { transact } from '../transaction.ts';
import { type UndoReport, undo } from '../undo.ts';
import { adaptConfig, adaptProvider, valueIn } from './adapters.ts';
import { ReconcileError } from './error.ts';
import type {
  Outcome,
  Reconciler,
  ReconcilerOptions,
  Report,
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

/** What the plan foresaw and the config then did not declare is left out. */
function reportOf({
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

function refuse(message: string): never {
  throw new ReconcileError('usage', message);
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

function translated(cause: unknown): never {
  if (cause instanceof NiwaError) {
    const message = cause.code === 'busy' ? 'another run holds the state folder' : cause.message;
    throw new ReconcileError(cause.code, message, { cause });
  }
  throw systemCode(cause)
    ? new ReconcileError('machine', problemOf(cause).message, { cause })
    : cause;
}

/** niwa's engine over your own kinds. It touches nothing but `state`, and what the providers do. */
export function createReconciler({ state, providers }: ReconcilerOptions): Reconciler {
  const kinds = providers.map(({ kind }) => kind);
  const unfit = kinds.find((kind, index) => !/^[^:]+$/.test(kind) || kinds.indexOf(kind) < index);
  if (unfit !== undefined)
    refuse(`"${unfit}" cannot be a kind: each needs a name of its own, with no colon`);
  if (!state) refuse('state must name a folder');

  const folder = path.resolve(state);
  const options = { env: { HOME: folder } };
  const machine = createMachine(options);
  const paths = { ...machine.paths, state: folder };
  const context = createContext({ ...machine, paths }, providers.map(adaptProvider));
  const writer = createWriter(options);

  return {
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

    async apply(config, { force = false, ...rest } = {}) {
      const named = typeof force === 'boolean' ? [] : force;
      const report = await apply(context, adaptConfig(config), writer, {
        ...runOptions(rest),
        force: force === true || undefined,
        async review({ items }) {
          const declared = new Set(items.map(({ identity }) => identity));
          const slip = named.find((identity) => !declared.has(identity));
          if (slip !== undefined) refuse(`${slip} is not an identity that the config declares`);
          return { force: named };
        },
      }).catch(translated);
      return reportOf(report);
    },

    async remove(config, identity, { force, ...rest } = {}) {
      const { orphans } = await plan(context, adaptConfig(config)).catch(translated);
      const { edited, actual } =
        orphans.find((orphan) => orphan.identity === identity) ??
        refuse(`${identity} is not an orphan that can be read, so it was not removed`);
      const status = (rest.signal?.aborted && 'unreached') || (edited && !force && 'left');
      if (status) return { ok: false, outcomes: [{ identity, status }], errors: [] };
      const {
        value: [value],
      } = await transact(context, writer, runOptions(rest), (transaction) =>
        transaction.remove([{ identity, actual }]),
      ).catch(translated);
      return reportOf({
        ok: !value || value.status === 'applied',
        outcomes: value ? [value] : [],
        errors: [],
      });
    },

    async undo({ identity: target, force, ...rest } = {}) {
      if (target !== undefined && !kinds.includes(parseIdentity(target).kind))
        refuse(`${target} is not an identity, which starts with its kind`);
      return reportOf(
        await undo(context, writer, { ...runOptions(rest), target, force }).catch(translated),
      );
    },
  };
}
