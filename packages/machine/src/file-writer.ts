import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { type Content, type FileWriter, isFileCopy, systemCode } from '@niwa/model';
import { swapSync } from 'fs-native-extensions';
import { streamFile, unlessMissing } from './file-reader.ts';
import { setTraits, unlessRefused } from './traits.ts';

const PRIVATE_FILE = 0o600;
const PRIVATE_FOLDER = 0o700;
/** Enough to keep the thread pool busy, and far below the 256 descriptors that a Mac allows. */
const SYNCS_AT_ONCE = 16;

function fill(descriptor: number, content: Content): string {
  if (isFileCopy(content)) {
    return streamFile(content.copyOf, (bytes) => fs.writeFileSync(descriptor, bytes));
  }
  fs.writeFileSync(descriptor, content);
  return createHash('sha256').update(content).digest('hex');
}

async function syncEach(paths: Iterable<string>): Promise<void> {
  for (const path of paths) {
    const handle = await fs.promises.open(path, 'r');
    try {
      await handle.sync();
    } finally {
      await handle.close();
    }
  }
}

/** Whether it was done. A refusal is left for the plainer call that comes next to report. */
function isPossible(work: () => void): boolean {
  const done = unlessRefused(() => {
    work();
    return true;
  });
  return done ?? false;
}

export const fileWriter: FileWriter = {
  create(path, content, mode) {
    const descriptor = fs.openSync(path, 'wx', PRIVATE_FILE);
    try {
      const digest = fill(descriptor, content);
      fs.fchmodSync(descriptor, mode);
      return digest;
    } finally {
      fs.closeSync(descriptor);
    }
  },
  append: (path, text) => fs.appendFileSync(path, text, { mode: PRIVATE_FILE }),
  overwrite(path, content) {
    const { O_WRONLY, O_TRUNC, O_NOFOLLOW } = fs.constants;
    const descriptor = fs.openSync(path, O_WRONLY | O_TRUNC | O_NOFOLLOW);
    try {
      fill(descriptor, content);
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  },
  link: (path, to) => fs.symlinkSync(to, path),
  hardLink: (path, to) => isPossible(() => fs.linkSync(to, path)),
  rename: (from, to) => fs.renameSync(from, to),
  exchange: (one, other) => isPossible(() => swapSync(one, other)),
  remove: (path) => unlessMissing(() => fs.unlinkSync(path)),
  makeDirectory(path, mode) {
    fs.mkdirSync(path, PRIVATE_FOLDER);
    fs.chmodSync(path, mode);
  },
  removeDirectory(path) {
    try {
      fs.rmdirSync(path);
      return true;
    } catch (error) {
      const code = systemCode(error);
      if (code === 'ENOTEMPTY' || code === 'ENOTDIR' || code === 'ENOENT') return code === 'ENOENT';
      throw error;
    }
  },
  setMode: (path, mode) => fs.chmodSync(path, mode),
  setModified: (path, time) => fs.lutimesSync(path, new Date(), time / 1000),
  setTraits,
  async sync(paths) {
    const queue = new Set(paths).values();
    await Promise.all(Array.from({ length: SYNCS_AT_ONCE }, () => syncEach(queue)));
  },
};
