import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { below, NiwaError, type Writer } from '@niwa/model';
import { fileReader } from './file-reader.ts';

export function prepareSandbox(folder: string): string {
  for (const part of ['home', 'root']) fs.mkdirSync(path.join(folder, part), { recursive: true });
  return folder;
}

/** Lends an empty sandbox, and throws it away afterwards. */
export async function withTemporarySandbox<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'niwa-sandbox-'));
  try {
    return await use(folder);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** A writer that starts no program and touches nothing outside these folders, links or no links. */
export function confine({ files, lock }: Writer, folders: readonly string[]): Writer {
  const fences = folders.map(fileReader.realPath);
  const inside = (file: string): string => {
    const real = path.join(fileReader.realPath(path.dirname(file)), path.basename(file));
    if (fences.some((fence) => below(fence, real) !== undefined)) return file;
    throw new NiwaError('machine', {
      message: `${file} leads out of the sandbox, so it was not written`,
      remedy: 'Look for a link on that path.',
    });
  };
  return {
    files: {
      create: (file, content, mode) => files.create(inside(file), content, mode),
      append: (file, text) => files.append(inside(file), text),
      link: (file, to) => files.link(inside(file), to),
      overwrite: (file, content) => files.overwrite(inside(file), content),
      hardLink: (file, to) => files.hardLink(inside(file), inside(to)),
      exchange: (one, other) => files.exchange(inside(one), inside(other)),
      rename: (from, to) => files.rename(inside(from), inside(to)),
      remove: (file) => files.remove(inside(file)),
      makeDirectory: (file, mode) => files.makeDirectory(inside(file), mode),
      removeDirectory: (file) => files.removeDirectory(inside(file)),
      setMode: (file, mode) => files.setMode(inside(file), mode),
      setModified: (file, time) => files.setModified(inside(file), time),
      setTraits: (file, traits) => files.setTraits(inside(file), traits),
      sync: files.sync,
    },
    elevate: async () => true,
    lock: (file) => lock(inside(file)),
    run: async ({ program }) => ({
      stdout: '',
      stderr: '',
      failure: `${program} does not run in a sandbox`,
    }),
  };
}
