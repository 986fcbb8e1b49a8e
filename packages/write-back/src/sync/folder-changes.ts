// Changes between two folders on disk, for incoming code that no commit of the config holds.
import type { FileReader } from '@niwa/model';
import { type FileChange, MOST_BLOB_BYTES } from './objects.ts';

export interface FolderChange extends Pick<FileChange, 'file' | 'change'> {
  readonly executable: boolean;
  /** Empty where there is no such file, and undefined for one that is too large. */
  readonly old?: Uint8Array;
  readonly next?: Uint8Array;
}

/** How each of these files differs from the folder `from`, if there is one, to the folder `to`. */
export function folderChanges(
  files: FileReader,
  from: string | undefined,
  to: string,
  names: Iterable<string>,
): FolderChange[] {
  const look = (folder: string | undefined, name: string) => {
    const path = `${folder}/${name}`;
    const stat = folder === undefined ? undefined : files.stat(path);
    if (stat?.type === 'link') {
      const text = files.readLink(path);
      return { state: `link ${text}`, executable: false, read: () => Buffer.from(text) };
    }
    if (stat?.type !== 'file') return undefined;
    const executable = (stat.mode & 0o100) !== 0;
    const read = () => (stat.size > MOST_BLOB_BYTES ? undefined : files.read(path));
    return { state: `${files.digest(path, stat)} ${executable}`, executable, read };
  };
  return [...new Set(names)].sort().flatMap((file): FolderChange[] => {
    const [old, next] = [look(from, file), look(to, file)];
    if (old?.state === next?.state) return [];
    return [
      {
        file,
        change: (!next && 'removed') || (!old && 'added') || 'changed',
        executable: !!next?.executable,
        old: old ? old.read() : new Uint8Array(),
        next: next ? next.read() : new Uint8Array(),
      },
    ];
  });
}
