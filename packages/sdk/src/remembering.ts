// Machines that spare themselves a second look, each for the work in which that is safe.
import { createMachine, reader } from '@niwa/machine';
import { below, type FileReader, type Machine } from '@niwa/model';
import { Digests } from './digests.ts';
import { Memo } from './memo.ts';

const withFiles = (machine: Machine, files: Partial<FileReader>): Machine => ({
  ...machine,
  files: { ...machine.files, ...files },
});

/** Only for work that writes nothing, as a new link changes where a path leads. */
export function rememberingPaths(machine: Machine): Machine {
  const known = new Map<string, string>();
  return withFiles(machine, {
    realPath(path) {
      const real = known.get(path) ?? machine.files.realPath(path);
      known.set(path, real);
      return real;
    },
  });
}

/** A verb may run the config several times. Whatever it copies is hashed again on the way. */
export function rememberingSources(machine: Machine): Machine {
  const digests = new Digests(machine);
  return withFiles(machine, {
    digest: (path, seen) =>
      seen && below(machine.paths.config, path)
        ? digests.of(path, seen)
        : machine.files.digest(path),
  });
}

/** For a plan alone: it hashes no file that is as it was at the last one. */
export async function withDigestCache<T>(
  config: string | undefined,
  work: (machine: Machine) => Promise<T>,
): Promise<T> {
  const machine = createMachine({ config });
  const memo = new Memo(machine, 'digests', reader());
  const digests = new Digests(machine, memo.read());
  const digest: FileReader['digest'] = (path, seen) => digests.of(path, seen);
  const result = await work(rememberingPaths(withFiles(machine, { digest })));
  const { toKeep } = digests;
  if (toKeep) memo.write(toKeep);
  return result;
}
