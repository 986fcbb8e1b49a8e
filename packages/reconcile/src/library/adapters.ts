// Between the library's few shapes and the engine's. A value is held as its JSON, which has a `null`.
import { isDeepStrictEqual } from 'node:util';
import { formatIdentity } from '@niwa/identity';
import type * as engine from '@niwa/model';
import { inTurn, lazyResult, NiwaError, observed, problemOf } from '@niwa/model';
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

export function adaptProvider(provider: Provider<unknown>): engine.Provider {
  const { kind } = provider;
  const observe = async ({ key, identity }: engine.Subject): Promise<engine.Observation> => {
    try {
      const value = await provider.read(key);
      return observed(value === undefined ? undefined : claimFor(value, identity));
    } catch (error) {
      return { status: 'unknown', problem: problemOf(error) };
    }
  };
  const write = async (key: string, claim?: engine.Claim | null): Promise<engine.Attempt> => {
    await provider.write(key, valueIn(claim));
    return { status: 'tried' };
  };
  return {
    kind,
    // Each is read again just before its own write, however slow the others are.
    batchSize: 1,
    async observe(subjects) {
      const observations: engine.Observation[] = [];
      for (const subject of subjects) observations.push(await observe(subject));
      return observations;
    },
    holds: (a, b) =>
      provider.same?.(parsed(a), parsed(b)) ?? isDeepStrictEqual(parsed(a), parsed(b)),
    precious: () => provider.precious ?? false,
    apply: (changes) => inTurn(changes, ({ key, declared }) => write(key, declared)),
    remove: (changes) => inTurn(changes, ({ key }) => write(key)),
    reverse: (reversals, { archive }) =>
      inTurn(reversals, async ({ key, step, actual }) => {
        // Even a change that `same` overlooks may be a person's.
        if (actual && actual.spec !== step.made?.spec)
          archive.keep(step.identity, String(actual.spec));
        await archive.flush();
        return write(key, step.found);
      }),
  };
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
