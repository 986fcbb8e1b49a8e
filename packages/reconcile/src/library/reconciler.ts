import path from 'node:path';
import { parseIdentity } from '@niwa/identity';
import { host, filesOnly as writer } from '@niwa/machine';
import { NiwaError, problemOf, systemCode } from '@niwa/model';
import { apply } from '../apply.ts';
import { createContext } from '../context.ts';
import type * as engine from '../outcome.ts';
import { plan } from '../plan.ts';
import { readJournal } from '../recovery.ts';
import { transact } from '../transaction.ts';
import { undo } from '../undo.ts';
import { adaptConfig } from './config.ts';
import { ReconcileError } from './error.ts';
import { kindOf } from './provider-kind.ts';
import type { MixedOptions, Reconciler, ReconcilerOptions, RunOptions } from './types.ts';
import { orphanOf, reportOf, resourceOf, runOf } from './views.ts';

const NOT_DECLARED = 'the config does not declare what is there: put its actual value in first';

function refuse(message: string): never {
  throw new ReconcileError('usage', message);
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
export function createReconciler({ state, providers }: MixedOptions): Reconciler;
export function createReconciler({ state, providers }: ReconcilerOptions): Reconciler;
export function createReconciler({ state, providers }: MixedOptions): Reconciler {
  const kinds = providers.map(({ kind }) => kind);
  const unfit = kinds.find((kind, index) => !/^[^:]+$/.test(kind) || kinds.indexOf(kind) < index);
  if (unfit !== undefined)
    refuse(`"${unfit}" cannot be a kind: each needs a name of its own, with no colon`);
  if (!state) refuse('state must name a folder');

  const paths = { state: path.resolve(state) };
  const context = createContext({ ...host, paths }, providers.map(kindOf));

  return {
    async plan(config) {
      const { items, orphans } = await plan(context, adaptConfig(config)).catch(translated);
      return {
        resources: [...items.map(resourceOf), ...orphans.map(orphanOf)],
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

    async accept(config, identity) {
      const { items } = await plan(context, adaptConfig(config)).catch(translated);
      const { winner } =
        items.find((item) => item.identity === identity) ??
        refuse(`${identity} is not an identity that the config declares`);
      const { value: outcome } = await transact(context, writer, {}, async (transaction) => {
        const [item] = await transaction.assess([winner]);
        if (item?.problem) return { status: 'unknown', problem: item.problem.message } as const;
        if (item?.state !== 'in-sync') return { status: 'left', problem: NOT_DECLARED } as const;
        transaction.acknowledge(identity, item.declared);
        return { status: 'unchanged' } as const;
      }).catch(translated);
      return {
        ok: outcome.status === 'unchanged',
        outcomes: [{ identity, ...outcome }],
        errors: [],
      };
    },

    async history() {
      const { applies } = await readJournal(context).catch(translated);
      return applies.map(runOf).reverse();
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
