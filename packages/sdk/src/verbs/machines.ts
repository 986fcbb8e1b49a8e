import { leadsToHostFile, machineId, readStamps } from '@niwa/journal';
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
  // A renamed machine keeps its old stamp only for its host file. Any other of its id is a clone's.
  const latest = stamps.filter(
    (old) =>
      !stamps.some(
        (next) =>
          next.machine_id === old.machine_id &&
          next.applied >= old.applied &&
          leadsToHostFile(machine, old, next),
      ),
  );
  const name = await machine.facts.name();
  const own = latest.filter(({ machine_id }) => machine_id === id);
  const current = own.find((stamp) => stamp.name === name) ?? own[0];
  warn(unreadable.map((file) => ({ message: `${file} is not a stamp, and is left out` })));
  return Promise.all(
    latest
      .sort((a, b) => a.name.localeCompare(b.name, 'en'))
      .map(async (stamp) => ({
        ...stamp,
        behind: (await repo.commitsSince(stamp.config)) ?? null,
        current: stamp === current,
      })),
  );
}
