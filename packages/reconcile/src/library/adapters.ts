// Between the library's few shapes and the engine's. A value is held as its JSON, which has a `null`.
import { isDeepStrictEqual } from 'node:util';
import { formatIdentity } from '@niwa/identity';
import { settingKind } from '@niwa/kind';
import type * as engine from '@niwa/model';
import { lazyResult, NiwaError } from '@niwa/model';
import { Halt } from '../acting.ts';
import type { Config, Declaration, Json, Provider, Result } from './types.ts';

/** Undo can restore only what comes out of the journal as it went in. */
function claimFor(value: unknown, identity: string): engine.Claim {
  const spec: string | undefined = JSON.stringify(value);
  if (spec !== undefined && isDeepStrictEqual(JSON.parse(spec), structuredClone(value)))
    return { spec };
  throw new NiwaError('config', { message: `the value of ${identity} is not plain JSON` });
}

const parsed = ({ spec }: engine.Claim): Json => JSON.parse(String(spec));

export function valueIn(claim: engine.Claim | null | undefined): Json | undefined {
  return claim ? parsed(claim) : undefined;
}

export function adaptProvider(provider: Provider<unknown>): engine.Kind {
  const { kind } = provider;
  const read = async (key: string): Promise<string | undefined | Error> => {
    try {
      const value = await provider.read(key);
      return value === undefined
        ? undefined
        : String(claimFor(value, formatIdentity(kind, key)).spec);
    } catch (error) {
      return error instanceof Error ? error : new Error(String(error));
    }
  };
  const base = settingKind<string>({
    name: kind,
    spec: {
      safeParse: (data) =>
        typeof data === 'string' ? { success: true, data } : { success: false },
    },
    async read(keys) {
      const values = [];
      for (const key of keys) values.push(await read(key));
      return values;
    },
    write: async (key, value) =>
      void (await provider.write(key, value === undefined ? value : JSON.parse(value))),
    same: (a, b) =>
      provider.same?.(JSON.parse(a), JSON.parse(b)) ??
      isDeepStrictEqual(JSON.parse(a), JSON.parse(b)),
    precious: provider.precious,
    removable: true,
  });
  return base;
}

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
      const lazy = run.declare({
        kind,
        key,
        optional,
        ...claimFor(value, formatIdentity(kind, key)),
      });
      return lazyResult(() => resultOf(lazy));
    };
    // Either slip would declare nothing, and make orphans of it all.
    if (Array.isArray(config)) for (const declaration of config) declare(declaration);
    else if (typeof config !== 'function' || Array.isArray(await config(declare))) misshapen();
  };
}
