// A file with hard links is written under all its names at once. That must not carry a secret to a
// name that niwa knows nothing of, nor change another resource.
import { parseIdentity } from '@niwa/identity';
import type { Session } from '@niwa/journal';
import { areWellFormed, type Identity, isFileCopy, type Writer } from '@niwa/model';
import type { Context } from './context.ts';

/** The writer for one batch of steps. `batch` may share a file among themselves. */
export function guardingHardLinks(
  { kinds, scan }: Context,
  { ledger }: Session,
  writer: Writer,
  batch: readonly { readonly identity: Identity }[],
): Writer {
  const inodesOfOthers = (): Set<number | undefined> => {
    const own = new Set(batch.map(({ identity }) => identity));
    const inodes = new Set<number | undefined>();
    for (const [identity, claim] of ledger.journal.acknowledged) {
      const { kind: name, key } = parseIdentity(identity);
      const kind = kinds.find(name);
      if (!kind || own.has(identity) || !areWellFormed(kind, claim)) continue;
      try {
        inodes.add(kind.identity?.occupies?.(key, claim).inode?.());
      } catch {
        // A target that cannot be looked at is unknown to the plan too.
      }
    }
    return inodes;
  };
  let taken: Set<number | undefined> | undefined;
  return {
    ...writer,
    mayWriteThrough(inode, content) {
      // What is copied from a file is a source or a plain copy, and holds no secret.
      const isCopy = isFileCopy(content);
      if (!isCopy && scan?.knows(Buffer.from(content).toString())) return false;
      taken ??= inodesOfOthers();
      return !taken.has(inode);
    },
  };
}
