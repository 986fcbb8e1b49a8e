// launchd starts the watcher whenever any app saves a preference, and few of those matter.
import { createMachine, Recorder, type Recording, variable } from '@niwa/machine';
import { below, type Machine } from '@niwa/model';
import { Memo } from './memo.ts';

export const WATCHER_LABEL = 'rs.niwa.watcher';
/** What only a program can tell is still asked about each hour. */
const REST_MILLISECONDS = 30 * 60 * 1000;

/** launchd tells a job its label. */
export function isWatcher(): boolean {
  return variable('XPC_SERVICE_NAME') === WATCHER_LABEL;
}

/** Does the work, unless it was done lately and every file that it looked at is as it was. */
export async function unlessAtRest<T>(
  config: string,
  work: (machine: Machine) => Promise<T>,
): Promise<T | undefined> {
  const machine = createMachine({ config, unattended: true });
  const memo = new Memo<{ at: number; looks: Recording['looks'] }>(
    machine,
    'watched',
    machine.paths,
  );
  const recorder = new Recorder(machine, () => undefined);
  const [last, now] = [memo.read(), machine.now().getTime()];
  const isRecent = last && last.at <= now && now < last.at + REST_MILLISECONDS;
  if (isRecent && (await recorder.confirms({ looks: last.looks, rounds: [] }))) return undefined;

  const result = await work(recorder.machine);
  // The watcher writes to the cache itself.
  const looks = recorder.looks?.filter(
    ([, path]) => below(machine.paths.cache, path) === undefined,
  );
  if (looks) memo.write({ at: now, looks });
  return result;
}
