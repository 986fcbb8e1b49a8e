import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { type FileReader, type FileType, NiwaError, type Stat, systemCode } from '@niwa/model';
import { readAttributes } from './traits.ts';

const CHUNK_BYTES = 1024 * 1024;
let chunk: Buffer | undefined;

/** Lends a descriptor of a regular file. Without O_NONBLOCK, opening a pipe would hang the run. */
function reading<T>(file: string, read: (descriptor: number, size: number) => T): T {
  const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    const stats = fs.fstatSync(descriptor);
    if (stats.isFile()) return read(descriptor, stats.size);
    throw new NiwaError('machine', {
      message: `${file} is ${stats.isDirectory() ? 'a folder' : 'a pipe, a socket or a device'}, where a file is needed`,
      remedy: 'Move it out of the way.',
    });
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Streams a file through `take` in constant memory, and returns its SHA-256. */
export function streamFile(file: string, take?: (bytes: Buffer) => void): string {
  return reading(file, (descriptor) => {
    chunk ??= Buffer.allocUnsafe(CHUNK_BYTES);
    const hash = createHash('sha256');
    for (let size = fs.readSync(descriptor, chunk); size > 0; ) {
      hash.update(chunk.subarray(0, size));
      take?.(chunk.subarray(0, size));
      size = fs.readSync(descriptor, chunk);
    }
    return hash.digest('hex');
  });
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
      group: stats.gid,
      modified: stats.mtimeMs,
      changed: Math.max(stats.mtimeMs, stats.ctimeMs),
      signature: `${stats.ino}:${stats.mode}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`,
      inode: stats.ino,
      links: stats.nlink,
    }
  );
}

/** The coarsest clock that a disk has. Within this, a second write may leave the same times. */
const TICK_MILLISECONDS = 2000;

/** Whether any write after `now` must change this signature, which can then speak for the bytes. */
export function hasSettled({ changed }: Stat, now: number): boolean {
  return changed < now - TICK_MILLISECONDS;
}

/** The user and the groups, which decide what can be read. */
export function reader(): unknown {
  return [process.getuid?.(), process.getgroups?.()];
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
  read: (file) => reading(file, (descriptor) => fs.readFileSync(descriptor)),
  readPart: (file, start, most) =>
    reading(file, (descriptor, size) => {
      const bytes = Buffer.alloc(Math.max(0, Math.min(most, size - start)));
      return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, bytes.length, start));
    }),
  list: (folder) =>
    (unlessMissing(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [])
      .map((entry) => ({ name: entry.name, type: typeOf(entry) }))
      .sort((a, b) => (a.name < b.name ? -1 : 1)),
  readLink: (file) => fs.readlinkSync(file),
  realPath,
  digest: (file) => streamFile(file),
  attributes: readAttributes,
};
