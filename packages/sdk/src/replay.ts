import { fileURLToPath } from 'node:url';
import { createMachine, type MachineOptions, Recorder, type Recording } from '@niwa/machine';
import type { Machine } from '@niwa/model';
import { Memo } from './memo.ts';

export interface ReplayOptions extends Pick<MachineOptions, 'config'> {
  /** Node's version. */
  readonly runtime: string;
  /** The user and the groups, which decide what can be read. */
  readonly reader: unknown;
}

/**
 * Gives the last result of `work` again, if the machine still answers all that it asked in the same
 * way. The work must learn of the world only from the machine that it is given, and from `question`.
 */
export async function replayed<T>(
  { config, runtime, reader }: ReplayOptions,
  question: unknown,
  work: (machine: Machine) => Promise<T>,
): Promise<T> {
  const machine = createMachine({ config });
  const { files, paths, platform, arch } = machine;
  const program = files.follow(fileURLToPath(import.meta.url))?.signature;
  const last = new Memo<{ recording: Recording; result: T }>(machine, 'plan', [
    [program, runtime, reader],
    [paths, platform, arch, machine.locate('/etc')],
    question,
  ]);
  const digests = new Memo<[string, string][]>(machine, 'digests', reader);
  let known: Map<string, string> | undefined;
  const recorder = new Recorder(machine, (key) => {
    known ??= new Map(digests.read());
    return known.get(key);
  });

  const kept = last.read();
  if (kept && (await recorder.confirms(kept.recording))) return kept.result;

  const result = await work(recorder.machine);
  const { recording } = recorder;
  if (recording) last.write({ recording, result });
  if ([...recorder.digests.keys()].some((key) => !known?.has(key)))
    digests.write([...recorder.digests]);
  return result;
}
