import { formatIdentity } from '@niwa/identity';
import type * as engine from '@niwa/model';
import { lazyResult, NiwaError } from '@niwa/model';
import { Halt } from '../acting.ts';
import { ABSENT } from './absent.ts';
import { NOTHING, specOf } from './specs.ts';
import type { Config, Declaration, Result } from './types.ts';

async function resultOf(lazy: engine.LazyResult): Promise<Result> {
  try {
    const { changed, left = false, failed } = await lazy;
    return { changed, left, failed };
  } catch (error) {
    // Nothing more is written, whatever the config goes on to declare.
    if (error instanceof Halt) return { changed: false, left: false, failed: true };
    throw error;
  }
}

function misshapen(): never {
  throw new NiwaError('usage', {
    message: 'a config is an array, or a function that calls `declare` and returns no array',
  });
}

export function adaptConfig(config: Config): engine.Config {
  return async (run) => {
    const declare = ({ kind, key, value, optional }: Declaration): PromiseLike<Result> => {
      const spec = value === ABSENT ? NOTHING : specOf(value, formatIdentity(kind, key));
      const lazy = run.declare({ kind, key, optional, spec });
      return lazyResult(() => resultOf(lazy));
    };
    // Either slip would declare nothing, and make orphans of it all.
    if (Array.isArray(config)) for (const declaration of config) declare(declaration);
    else if (typeof config !== 'function' || Array.isArray(await config(declare))) misshapen();
  };
}
