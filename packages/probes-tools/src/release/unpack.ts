import path from 'node:path';
import { filesBelow } from '@niwa/files';
import { type Machine, NiwaError, type Writer } from '@niwa/model';
import { mustRun } from '../programs/scratch.ts';

export interface Unpacked {
  readonly binary: string;
  /** Set when the program cannot run without the folders beside its `bin`. */
  readonly tree?: string;
}

/** Unpacks a download, whose hash has been checked, into a folder beside it, and finds the program. */
export async function unpack(
  { files }: Machine,
  writer: Writer,
  download: string,
  name: string,
  bin: string,
): Promise<Unpacked> {
  const isZip = /\.zip$/i.test(name);
  if (!isZip && !/\.(tar\.\w+|t[gx]z)$/i.test(name)) return { binary: download };

  const task = `unpack ${name}`;
  const listing = await (isZip
    ? mustRun(writer, task, 'unzip', '-Z1', download)
    : mustRun(writer, task, 'tar', '-tf', download));
  const escaping = listing
    .split('\n')
    .find((entry) => entry.startsWith('/') || entry.split('/').includes('..'));
  if (escaping) {
    throw new NiwaError('machine', {
      message: `${name} holds ${escaping}, which is outside its own folder, so it was not unpacked`,
    });
  }
  const folder = `${download}-unpacked`;
  writer.files.makeDirectory(folder, 0o755);
  await (isZip
    ? mustRun(writer, task, 'unzip', '-q', '-o', download, '-d', folder)
    : mustRun(writer, task, 'tar', '-xf', download, '--no-same-owner', '-C', folder));

  const all = filesBelow(files, folder);
  const runnable = all.filter((file) => (files.stat(`${folder}/${file}`)?.mode ?? 0) & 0o100);
  const named = (among: string[]): string | undefined =>
    among.find((file) => path.basename(file) === bin);
  // Some archives name their one program after the platform, as in yq_darwin_arm64.
  const found =
    named(runnable) ??
    named(all) ??
    runnable.find((file) => name.startsWith(`${path.basename(file)}.`));
  if (!found) {
    throw new NiwaError('machine', {
      message: `${name} holds no file called ${bin}`,
      output: runnable.slice(0, 8).join('\n') || undefined,
      remedy: 'Give the name of its program as "bin".',
    });
  }
  const root = path.join(folder, found, '../..');
  const needsTree =
    path.basename(path.dirname(found)) === 'bin' &&
    ['lib', 'libexec', `share/${bin}`].some((part) => files.stat(`${root}/${part}`));
  return { binary: `${folder}/${found}`, tree: needsTree ? root : undefined };
}
