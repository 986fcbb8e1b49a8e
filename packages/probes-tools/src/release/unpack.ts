import path from 'node:path';
import { filesBelow } from '@niwa/files';
import { type Machine, NiwaError, type Writer } from '@niwa/model';
import { extract } from '../programs/archives.ts';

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
  if (!/\.(zip|tar\.\w+|t[gx]z)$/i.test(name)) return { binary: download };
  const folder = `${download}-unpacked`;
  await extract(writer, download, folder, name);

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
