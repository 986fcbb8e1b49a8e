import { ensureFolder, removeTree } from '@niwa/files';
import type { Machine, Writer } from '@niwa/model';

/** Lends an empty folder, and clears it afterwards along with anything that a crash left there. */
export async function withScratch<T>(
  machine: Machine,
  { files }: Writer,
  folder: string,
  use: (folder: string) => Promise<T>,
): Promise<T> {
  removeTree(machine.files, files, folder);
  ensureFolder(machine.files, files, folder, 0o700);
  try {
    return await use(folder);
  } finally {
    removeTree(machine.files, files, folder);
  }
}
