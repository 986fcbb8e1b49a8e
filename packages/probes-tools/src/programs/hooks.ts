// What several kinds' hooks do alike.
import {
  type Attempt,
  type Attempts,
  type Observation,
  problemOf,
  type Upstream,
} from '@niwa/model';

/** Hands one piece of work to a hook of the file kind, which takes a batch. */
export async function alone<T>(
  work: T,
  attempt: (all: T[]) => Promise<Attempts<unknown>> | undefined,
): Promise<Attempt> {
  return (await attempt([work]))?.get(work) ?? { status: 'tried' };
}

/** Looks at all at once. One that cannot be read is unknown, and spoils no other. */
export function observeEach<L, O>(
  lookups: readonly L[],
  observe: (lookup: L) => Promise<O>,
): Promise<(O | Observation<never>)[]> {
  const unknown = (error: unknown): Observation<never> => ({
    status: 'unknown',
    problem: problemOf(error),
  });
  return Promise.all(lookups.map((lookup) => observe(lookup).catch(unknown)));
}

/** Asks about all at once, and gives the answers by key. */
export async function askEachUpstream<D extends { readonly key: string }>(
  declarations: readonly D[],
  ask: (declaration: D) => Promise<Upstream>,
): Promise<Map<string, Upstream>> {
  return new Map(
    await Promise.all(declarations.map(async (each) => [each.key, await ask(each)] as const)),
  );
}
