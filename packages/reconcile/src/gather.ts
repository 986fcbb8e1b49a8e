import { Fold } from '@niwa/identity';
import {
  type Config,
  type Identity,
  isMistake,
  lazyResult,
  NiwaError,
  type Pass,
  type Resource,
  type Result,
} from '@niwa/model';
import type { Context } from './context.ts';

export interface Gathered {
  readonly fold: Fold;
  readonly partial: boolean;
}

export interface Gathering {
  readonly pass: Exclude<Pass, 'apply'>;
  readonly acknowledged?: ReadonlyMap<Identity, unknown>;
  predict(resource: Resource, fold: Fold): Result | Promise<Result>;
  /** Runs once, when all is declared and the config can still be called into. */
  finish?(fold: Fold): Promise<void>;
}

/** Runs a config without acting. Its mistakes and its conflicts are thrown together. */
export async function gather(
  { kinds }: Context,
  config: Config,
  { pass, acknowledged, predict, finish }: Gathering,
): Promise<Gathered> {
  const fold = new Fold(kinds);
  let partial = false;
  // Branches that exclude each other on a real machine may all be taken on an imagined one.
  const conflicts = pass === 'new-machine' ? [] : fold.conflicts;
  let closed: Promise<void> | undefined;
  const close = async (): Promise<void> => {
    closed ??= conflicts.length === 0 ? finish?.(fold) : undefined;
    await closed;
  };
  try {
    await config({
      pass,
      declare(declaration) {
        const resource = fold.add(declaration);
        return lazyResult(async () => predict(resource, fold));
      },
      settle: async () => {},
      attempt: (body) => body(),
      whole: (body) => body().then(() => true),
      isAcknowledged: (identity) => acknowledged?.has(identity) ?? false,
      define: (kind) => kinds.define(kind),
      close,
      markPartial() {
        partial = true;
      },
    });
  } catch (error) {
    if (!isMistake(error)) throw error;
    throw new NiwaError('config', ...error.diagnostics, ...conflicts);
  }
  if (conflicts.length > 0) throw new NiwaError('config', ...conflicts.slice(0, 100));
  await close();
  return { fold, partial };
}
