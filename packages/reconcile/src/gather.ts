import { Fold } from '@niwa/identity';
import {
  type Config,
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

/** Runs a config without acting. Its mistakes and its conflicts are thrown together. */
export async function gather(
  { kinds }: Context,
  config: Config,
  pass: Exclude<Pass, 'apply'>,
  predict: (resource: Resource, fold: Fold) => Result | Promise<Result>,
): Promise<Gathered> {
  const fold = new Fold(kinds);
  let partial = false;
  // Branches that exclude each other on a real machine may all be taken on an imagined one.
  const conflicts = pass === 'new-machine' ? [] : fold.conflicts;
  try {
    await config({
      pass,
      declare(declaration) {
        const resource = fold.add(declaration);
        return lazyResult(async () => predict(resource, fold));
      },
      settle: async () => {},
      attempt: (body) => body(),
      markPartial() {
        partial = true;
      },
    });
  } catch (error) {
    if (!(error instanceof NiwaError) || error.code !== 'config') throw error;
    throw new NiwaError('config', ...error.diagnostics, ...conflicts);
  }
  if (conflicts.length > 0) throw new NiwaError('config', ...conflicts.slice(0, 100));
  return { fold, partial };
}
