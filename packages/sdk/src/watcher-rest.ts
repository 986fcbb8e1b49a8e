// launchd starts the watcher whenever any app saves a preference, and few of those matter.
import { createMachine, looksTheSame, Recorder, type Recording, variable } from '@niwa/machine';
import { below, type Machine } from '@niwa/model';
import { Memo } from './memo.ts';

export const WATCHER_LABEL = 'rs.niwa.watcher';
/** What only a program can tell is still asked about each hour. */
const REST_MILLISECONDS = 30 * 60 * 1000;

/** launchd tells a job its label. */
export function isWatcher(): boolean {
  return variable('XPC_SERVICE_NAME') === WATCHER_LABEL;
}

const memoOf = (machine: Machine): Memo =>
  new Memo(machine, 'watched', ['recording', machine.paths]);

interface Watched {
  readonly at: number;
  readonly recording: Recording;
}

/** Whether the watcher has looked lately, and every file that it looked at is as it was. */
export function isAtRest(config: string): boolean {
  const machine = createMachine({ config, unattended: true });
  const kept = memoOf(machine).read();
  if (!kept) return false;
  const { at, recording }: Watched = JSON.parse(kept);
  const now = machine.now().getTime();
  return at <= now && now < at + REST_MILLISECONDS && looksTheSame(machine, recording);
}

/** Does the watcher's work, and keeps what `isAtRest` goes by. */
export async function recorded<T>(
  config: string | undefined,
  work: (machine: Machine) => Promise<T>,
): Promise<T> {
  const machine = createMachine({ config, unattended: true });
  const at = machine.now().getTime();
  const recorder = new Recorder(machine);
  const result = await work(recorder.machine);
  // The watcher writes to the cache itself.
  const recording = recorder.recording?.filter(
    ([, path]) => below(machine.paths.cache, path) === undefined,
  );
  const gate = new (await import('@niwa/secrets')).Gate(machine);
  // A path with a secret in it is not kept, so the watcher then looks afresh each time.
  if (recording && !gate.words(recording.map(([, about]) => about).join('\n')))
    memoOf(machine).write(JSON.stringify({ at, recording } satisfies Watched));
  return result;
}
