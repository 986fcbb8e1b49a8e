import { ensureFolder, type FileWriter, type Machine } from '@niwa/model';
import { sha256 } from './bases.ts';

// Undo may put back a file that held a secret, and take away the acknowledgement that said so.
// An empty file, named after the target, goes on saying it until niwa writes something plain there.

const folderOf = ({ paths }: Machine): string => `${paths.state}/unsealed`;

export function secretMarks(machine: Machine): (key: string) => boolean {
  const marks = new Set(machine.files.list(folderOf(machine)).map(({ name }) => name));
  return (key) => marks.size > 0 && marks.has(sha256(key));
}

export async function markSecret(machine: Machine, files: FileWriter, key: string): Promise<void> {
  const folders = ensureFolder(machine.files, files, folderOf(machine), 0o700);
  files.append(`${folderOf(machine)}/${sha256(key)}`, '');
  await files.sync([...folders, folderOf(machine)]);
}

export function unmarkSecret(machine: Machine, files: FileWriter, key: string): void {
  files.remove(`${folderOf(machine)}/${sha256(key)}`);
}
