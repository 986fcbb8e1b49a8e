import { groupBy, type Identity, problemOf, type Resource, type Upstream } from '@niwa/model';
import type { Context } from './context.ts';
import { runsOn } from './observe.ts';

/** Asks whether each resource that comes from somewhere can still be had. It uses the network. */
export async function upstream(
  { kinds, machine }: Context,
  resources: readonly Resource[],
): Promise<Map<Identity, Upstream>> {
  const answers = await Promise.all(
    Array.from(
      groupBy(resources, ({ winner }) => winner.kind),
      async ([name, group]) => {
        const kind = kinds.get(name);
        if (!kind.upstream || !runsOn(machine, kind)) return [];
        const unanswered = (detail: string): Upstream => ({ status: 'unreachable', detail });
        try {
          const byKey = await kind.upstream(group.map(({ winner }) => winner));
          return group.map(
            ({ identity, winner }) =>
              [identity, byKey.get(winner.key) ?? unanswered('no answer')] as const,
          );
        } catch (error) {
          return group.map(
            ({ identity }) => [identity, unanswered(problemOf(error).message)] as const,
          );
        }
      },
    ),
  );
  return new Map(answers.flat());
}
