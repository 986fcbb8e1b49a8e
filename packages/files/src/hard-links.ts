// A file with several names, or with a Mac's ACL, stays the file that it is. It is first replaced like any
// other, so that the target is whole at every moment. Then the old inode is given the new bytes, and
// takes its name back.
import {
  below,
  type Content,
  type FileReader,
  type FileWriter,
  type Machine,
  systemCode,
  type Writer,
} from '@niwa/model';
import { beside, Renamer } from './renaming.ts';

/** What a system answers when a file is another user's, or is a program that is running. */
const UNWRITABLE = ['EACCES', 'EPERM', 'ETXTBSY'];

function inodesBelow(files: FileReader, folder: string): (number | undefined)[] {
  return files.list(folder).flatMap(({ name, type }) => {
    const path = `${folder}/${name}`;
    if (type === 'directory') return name === '.git' ? [] : inodesBelow(files, path);
    return type === 'file' ? [files.stat(path)?.inode] : [];
  });
}

export type HardLinkRule = (path: string, content: Content) => boolean;

/**
 * Tests whether a file's other hard links may change with it. One in the config repo never does.
 * The repo is searched once, at the first question.
 */
export function hardLinkRule({ files, paths }: Machine, writer: Writer): HardLinkRule {
  let inRepo: ReadonlySet<number | undefined> | undefined;
  return (path, content) => {
    const inode = files.stat(path)?.inode;
    if (inode === undefined || writer.mayWriteThrough?.(inode, content) === false) return false;
    if (below(files.realPath(paths.config), files.realPath(path)) !== undefined) return true;
    inRepo ??= new Set(inodesBelow(files, paths.config));
    return !inRepo.has(inode);
  };
}

/** Notes the old file's inode and digest in the text of a symlink, where recovery can find it too. */
export function markForRejoining({ files }: Machine, writer: FileWriter, path: string): void {
  writer.link(beside(path, 'old'), `${files.stat(path)?.inode}:${files.digest(path)}`);
}

/** Whether the old file holds nothing that would be lost: its archived bytes, or a start of the new ones. */
function isSpare({ files }: Machine, old: string, path: string, archived?: string): boolean {
  if (files.digest(old) === archived) return true;
  const start = Buffer.from(files.read(old));
  return start.equals(files.read(path).subarray(0, start.length));
}

/** Makes `path` a name of the file at `old` again, with the content that `path` has. Says whether it did. */
export function rejoin(machine: Machine, writer: FileWriter, path: string, old: string): boolean {
  const [was, now, mark] = [old, path, beside(path, 'old')].map(machine.files.stat);
  if (was?.type !== 'file' || now?.type !== 'file' || mark?.type !== 'link') return false;
  const [inode, digest] = machine.files.readLink(beside(path, 'old')).split(':');
  if (String(was.inode) !== inode || !isSpare(machine, old, path, digest)) return false;
  try {
    // The mode comes first, as the new bytes may be more private than the old.
    if (was.mode !== (now.mode | 0o200)) writer.setMode(old, now.mode | 0o200);
    writer.overwrite(old, { copyOf: path });
    writer.setMode(old, now.mode);
    writer.setModified(old, now.modified);
  } catch (error) {
    if (!UNWRITABLE.includes(systemCode(error) ?? '')) throw error;
    if (machine.files.digest(old) !== machine.files.digest(path)) return false;
  }
  new Renamer(machine, writer).replace(old, path, now);
  writer.remove(old);
  return true;
}
