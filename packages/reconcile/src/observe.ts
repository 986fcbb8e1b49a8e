import { parseIdentity } from '@niwa/identity';
import { SEALED_KIND } from '@niwa/journal';
import {
  areWellFormed,
  groupBy,
  type Host,
  type Identity,
  type Kind,
  type Location,
  type Lookup,
  type Observation,
  type Problem,
  problemOf,
  type ReadOptions,
  type Unread,
} from '@niwa/model';
import type { Context } from './context.ts';

const SYSTEMS = { darwin: 'macOS', linux: 'Linux' };

export const DAMAGED_RECORD: Problem = {
  message: "the journal's record of it is damaged",
  remedy: 'Restore journal.json from a backup, or delete that record from it.',
};

const SEALED_RECORD: Problem = {
  message: "the journal's record of it holds a secret, and no key on this machine opens it",
  remedy: 'Run `niwa seal-key restore`.',
};

export const UNLOADED: Unread = {
  identity: 'the config',
  message: 'part of the config is not loaded yet, so what it leaves out was not looked for',
  remedy: 'Run `niwa apply`, which fetches it.',
};

function unknown(message: string, remedy?: string): Observation {
  return { status: 'unknown', problem: { message, remedy } };
}

export function unread(identity: Identity, problem: Problem, location?: Location): Unread {
  return { ...problem, identity, message: `${identity} is unknown: ${problem.message}`, location };
}

export function runsOn({ platform }: Host, { platforms }: Kind): boolean {
  return platforms?.some((each) => each === platform) ?? true;
}

async function observeKind(
  { kinds, machine }: Context,
  name: string,
  lookups: readonly Lookup[],
  readOptions: ReadOptions,
): Promise<readonly Observation[]> {
  const all = (observation: Observation): Observation[] => lookups.map(() => observation);
  const kind = kinds.find(name);
  if (name === SEALED_KIND && !kind) return all({ status: 'unknown', problem: SEALED_RECORD });
  if (!kind) {
    return all(unknown(`this niwa has no kind "${name}"`, 'Use a version of niwa that has it.'));
  }
  if (!runsOn(machine, kind)) {
    return all({
      status: 'skipped',
      problem: { message: `${kind.platforms?.map((each) => SYSTEMS[each]).join(' and ')} only` },
    });
  }
  try {
    return await kind.read.observe(lookups, readOptions);
  } catch (error) {
    return all({ status: 'unknown', problem: problemOf(error) });
  }
}

/** As `observe`, for lookups whose claims are known to be well formed. */
export async function observeSound<S extends Lookup>(
  context: Context,
  lookups: readonly S[],
  readOptions: ReadOptions,
): Promise<[S, Observation][]> {
  const byKind = groupBy(lookups, ({ identity }) => parseIdentity(identity).kind);
  const answers = new Map<S, Observation | undefined>();
  await Promise.all(
    Array.from(byKind, async ([kind, batch]) => {
      const observations = await observeKind(context, kind, batch, readOptions);
      for (const [index, lookup] of batch.entries()) answers.set(lookup, observations[index]);
    }),
  );
  return lookups.map((lookup) => [
    lookup,
    answers.get(lookup) ?? unknown('its kind gave no answer'),
  ]);
}

/** Pairs each lookup with what its kind sees. Kinds are asked at the same time, in batches. */
export async function observe<S extends Lookup>(
  context: Context,
  lookups: readonly S[],
  readOptions: ReadOptions,
): Promise<[S, Observation][]> {
  const sound = lookups.filter(({ identity, declared, acknowledged }) => {
    const kind = context.kinds.find(parseIdentity(identity).kind);
    return !kind || !runsOn(context.machine, kind) || areWellFormed(kind, declared, acknowledged);
  });
  const answers = new Map(await observeSound(context, sound, readOptions));
  return lookups.map((lookup) => [
    lookup,
    answers.get(lookup) ?? { status: 'unknown', problem: DAMAGED_RECORD },
  ]);
}
