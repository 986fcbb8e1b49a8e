import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { type FileReader, type FileType, type Stat, systemCode } from '@niwa/model';

const CHUNK_BYTES = 1024 * 1024;
let chunk: Buffer | undefined;

/** Streams a file through `take` in constant memory, and returns its SHA-256. */
export function streamFile(file: string, take?: (bytes: Buffer) => void): string {
  chunk ??= Buffer.allocUnsafe(CHUNK_BYTES);
  const hash = createHash('sha256');
  // Without O_NONBLOCK, a pipe that took a file's place would hang the run.
  const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    for (let size = fs.readSync(descriptor, chunk); size > 0; ) {
      hash.update(chunk.subarray(0, size));
      take?.(chunk.subarray(0, size));
      size = fs.readSync(descriptor, chunk);
    }
  } finally {
    fs.closeSync(descriptor);
  }
  return hash.digest('hex');
}

/** Only "there is nothing by that name" becomes `undefined`; a denied look stays an error. */
export function unlessMissing<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch (error) {
    if (systemCode(error) === 'ENOENT' || systemCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

function typeOf(entry: fs.Stats | fs.Dirent): FileType {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'directory';
  return entry.isSymbolicLink() ? 'link' : 'other';
}

function statOf(stats: fs.Stats | undefined): Stat | undefined {
  return (
    stats && {
      type: typeOf(stats),
      mode: stats.mode & 0o7777,
      size: stats.size,
      owner: stats.uid,
      modified: stats.mtimeMs,
      changed: Math.max(stats.mtimeMs, stats.ctimeMs),
      signature: `${stats.ino}:${stats.mode}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`,
    }
  );
}

/** An exception costs ten times what the call does. */
const QUIET = { throwIfNoEntry: false } as const;

function realPath(file: string): string {
  return (
    unlessMissing(() => fs.statSync(file, QUIET) && fs.realpathSync.native(file)) ??
    path.join(realPath(path.dirname(file)), path.basename(file))
  );
}

export const fileReader: FileReader = {
  stat: (file) => statOf(unlessMissing(() => fs.lstatSync(file, QUIET))),
  follow: (file) => statOf(unlessMissing(() => fs.statSync(file, QUIET))),
  read: (file) => fs.readFileSync(file),
  readEnd(file, start, most) {
    const descriptor = fs.openSync(file, 'r');
    try {
      const bytes = Buffer.alloc(most);
      return bytes.subarray(
        0,
        fs.readSync(
          descriptor,
          bytes,
          0,
          most,
          Math.max(start, fs.fstatSync(descriptor).size - most),
        ),
      );
    } finally {
      fs.closeSync(descriptor);
    }
  },
  list: (folder) =>
    (unlessMissing(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [])
      .map((entry) => ({ name: entry.name, type: typeOf(entry) }))
      .sort((a, b) => (a.name < b.name ? -1 : 1)),
  readLink: (file) => fs.readlinkSync(file),
  realPath,
  digest: (file) => streamFile(file),
};
