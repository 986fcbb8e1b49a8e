import { parseIdentity } from '@niwa/identity';
import {
  groupBy,
  type Looking,
  type Machine,
  type Observation,
  type Provider,
  problemOf,
  type Subject,
} from '@niwa/model';
import type { Context } from './context.ts';

function unknown(message: string, remedy?: string): Observation {
  return { status: 'unknown', problem: { message, remedy } };
}

export function runsOn({ platform }: Machine, { macOnly }: Provider): boolean {
  return !macOnly || platform === 'darwin';
}

async function observeKind(
  { kinds, machine }: Context,
  kind: string,
  subjects: readonly Subject[],
  looking: Looking,
): Promise<readonly Observation[]> {
  const all = (observation: Observation): Observation[] => subjects.map(() => observation);
  const provider = kinds.find(kind);
  if (!provider) {
    return all(unknown(`this niwa has no kind "${kind}"`, 'Use a version of niwa that has it.'));
  }
  if (!runsOn(machine, provider)) {
    return all({ status: 'skipped', problem: { message: 'macOS only' } });
  }
  try {
    return await provider.observe(subjects, looking);
  } catch (error) {
    return all({ status: 'unknown', problem: problemOf(error) });
  }
}

/** Pairs each subject with what its provider sees. Kinds are asked at the same time, in batches. */
export async function observe<S extends Subject>(
  context: Context,
  subjects: readonly S[],
  looking: Looking,
): Promise<[S, Observation][]> {
  const byKind = groupBy(subjects, ({ identity }) => parseIdentity(identity).kind);
  const answers = new Map<S, Observation | undefined>();
  await Promise.all(
    Array.from(byKind, async ([kind, batch]) => {
      const observations = await observeKind(context, kind, batch, looking);
      for (const [index, subject] of batch.entries()) answers.set(subject, observations[index]);
    }),
  );
  return subjects.map((subject) => [
    subject,
    answers.get(subject) ?? unknown('its provider gave no answer'),
  ]);
}
