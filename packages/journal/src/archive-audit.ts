import type { Entry, Host, Vault } from '@niwa/model';
import {
  archivedFiles,
  DIGEST,
  isSealedCopy,
  isWhole,
  neededCopies,
  OURS,
  openCopy,
} from './archive-copies.ts';

/** The copies that are not known to be niwa's own output, and so may be the only ones. */
export function personalCopies(machine: Host): string[] {
  const all = new Set(archivedFiles(machine));
  return [...all].filter(
    (path) => isWhole(path) || (DIGEST.test(path.slice(-64)) && !all.has(path + OURS)),
  );
}

/** Beside a copy's name, says that its loss is known. */
export const WRITTEN_OFF = '.damaged';

export interface ArchiveAudit {
  readonly copies: number;
  readonly sealed: number;
  readonly damaged: readonly string[];
  /** Copies that an undo would ask for. */
  readonly missing: readonly string[];
}

/** Checks each copy against its name. Sealed ones are opened only when a vault is given. */
export async function auditArchive(
  machine: Host,
  applies: readonly Entry[],
  vault?: Vault,
): Promise<ArchiveAudit> {
  const { files } = machine;
  const copies = archivedFiles(machine).filter((path) =>
    DIGEST.test(path.slice(path.lastIndexOf('/') + 1)),
  );
  const damaged: string[] = [];
  let sealed = 0;
  for (const path of copies) {
    if (files.digest(path) === path.slice(-64)) continue;
    const looksSealed = isSealedCopy(machine, path);
    if (looksSealed) sealed++;
    if (!looksSealed || (vault && !(await openCopy(machine, vault, path).catch(() => undefined))))
      damaged.push(path);
  }
  const needed = neededCopies(machine, applies);
  const missing = [...needed].filter(
    (path) => !files.stat(path) && !files.stat(path + WRITTEN_OFF),
  );
  return { copies: copies.length, sealed, damaged, missing };
}
