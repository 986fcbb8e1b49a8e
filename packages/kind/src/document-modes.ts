// The mode of a shared file. It is the person's, unless a line declares it or niwa made the file.
import { ensureFolder, sha256 } from '@niwa/files';
import type { FileWriter, Machine } from '@niwa/model';
import { perMachine } from './define-kind.ts';

export const PRIVATE_MODE = 0o600;

/** The modes that the config declares, by file. A file is made with its mode, and so is never more open. */
export const declaredModes: (machine: Machine) => Map<string, number> = perMachine(() => new Map());

/** It holds an empty file for each shared file that niwa made, named by the digest of its path. */
const marksFolder = ({ paths }: Machine): string => `${paths.state}/made`;

const markOf = (machine: Machine, file: string): string =>
  `${marksFolder(machine)}/${sha256(machine.files.realPath(machine.locate(file)))}`;

/** Records that niwa is about to make a file. Returns what must be synced for that to last. */
export function markAsMade(machine: Machine, files: FileWriter, file: string): string[] {
  const folders = ensureFolder(machine.files, files, marksFolder(machine), 0o700);
  files.append(markOf(machine, file), '');
  return [...folders, marksFolder(machine)];
}

export function unmarkAsMade(machine: Machine, files: FileWriter, file: string): void {
  files.remove(markOf(machine, file));
}

/** The mode of a file that has to become private before it gets a secret: niwa made it, and anyone can read it. */
export function exposedMode(machine: Machine, file: string): number | undefined {
  const mode = machine.files.follow(machine.locate(file))?.mode ?? 0;
  const isExposed =
    mode & 0o004 && !declaredModes(machine).has(file) && machine.files.stat(markOf(machine, file));
  return isExposed ? mode : undefined;
}

/** Sets the mode behind any link. */
export function setFileMode(machine: Machine, files: FileWriter, file: string, mode: number): void {
  files.setMode(machine.files.realPath(machine.locate(file)), mode);
}
