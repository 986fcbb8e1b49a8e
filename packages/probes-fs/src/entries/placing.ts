import { failedPlacement, type Placement, Placer, placeAsRoot } from '@niwa/files';
import { runAll } from '@niwa/kind';
import type { Attempt, Claim, Machine, Writer } from '@niwa/model';
import type { Spec } from './spec.ts';

/** A sandbox has a root folder of its own, which is the user's. */
export function isPrivileged(machine: Machine, claim: Claim<Spec> | null | undefined): boolean {
  return claim?.spec.privileged === true && !machine.sandbox;
}

/** In order, stopping at the first failure. Lacking an administrator's rights stops nothing else. */
export async function placeEach<T>(
  machine: Machine,
  writer: Writer,
  work: readonly T[],
  asRoot: (each: T) => boolean,
  plan: (each: T) => Placement,
): Promise<Map<T, Attempt>> {
  const elevated = async (each: T): Promise<Attempt> => {
    try {
      return await placeAsRoot(machine, writer, plan(each), (command) => runAll(writer, [command]));
    } catch (error) {
      return failedPlacement(error);
    }
  };
  const attempts = new Map<T, Attempt>(work.map((each) => [each, { status: 'untried' }]));
  for (let start = 0, first = work[0]; first !== undefined; first = work[start]) {
    const end = work.findIndex((each, index) => index >= start && asRoot(each));
    const made = asRoot(first)
      ? new Map([[first, await elevated(first)]])
      : await new Placer(machine, writer).placeAll(
          work.slice(start, end < 0 ? undefined : end),
          plan,
        );
    for (const [each, attempt] of made) attempts.set(each, attempt);
    if ([...made.values()].some(({ status }) => status === 'failed')) break;
    start += made.size;
  }
  return attempts;
}
