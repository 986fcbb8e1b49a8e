import { machineId, readStamps } from '@niwa/journal';
import { groupBy } from '@niwa/model';
import { ConfigRepo } from '@niwa/write-back/git';
import type { App } from '../app.ts';

export interface StampedMachine extends Readonly<ReturnType<typeof readStamps>['stamps'][number]> {
  /** How many commits it lacks, if its own is known here. */
  readonly behind: number | null;
  readonly current: boolean;
}

/** The machines that have applied this config, by name. */
export async function machines({ machine, warn }: App): Promise<StampedMachine[]> {
  const { stamps, unreadable } = readStamps(machine);
  const [id, repo] = [await machineId(machine), new ConfigRepo(machine)];
  // A machine that was renamed has left a stamp under each name.
  const latest = [...groupBy(stamps, ({ machine_id }) => machine_id).values()].flatMap(
    ([stamp]) => stamp ?? [],
  );
  warn(unreadable.map((file) => ({ message: `${file} is not a stamp, and is left out` })));
  return Promise.all(
    latest
      .sort((a, b) => a.name.localeCompare(b.name, 'en'))
      .map(async (stamp) => ({
        ...stamp,
        behind: (await repo.commitsSince(stamp.config)) ?? null,
        current: stamp.machine_id === id,
      })),
  );
}
