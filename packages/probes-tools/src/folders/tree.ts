import type { Machine } from '@niwa/model';

/** What to sync for a new folder to last: each file and folder in it, and then itself. */
export function treeOf(
  machine: Machine,
  entry: string,
  type = machine.files.stat(entry)?.type,
): string[] {
  if (type !== 'directory') return type === 'file' ? [entry] : [];
  const inside = machine.files
    .list(entry)
    .flatMap((each) => treeOf(machine, `${entry}/${each.name}`, each.type));
  return [...inside, entry];
}
