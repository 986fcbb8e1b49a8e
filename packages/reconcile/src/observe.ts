import { parseIdentity } from '@niwa/identity';
import { type Looking, type Observation, problemOf, type Subject } from '@niwa/model';
import type { Context } from './context.ts';

function unknown(message: string, remedy?: string): Observation {
  return { status: 'unknown', problem: { message, remedy } };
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
  if (provider.macOnly && machine.platform !== 'darwin') {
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
  const byKind = new Map<string, S[]>();
  for (const subject of subjects) {
    const { kind } = parseIdentity(subject.identity);
    const batch = byKind.get(kind) ?? [];
    batch.push(subject);
    byKind.set(kind, batch);
  }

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
