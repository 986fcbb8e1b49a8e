// A download owns only what its archive held. Whatever else comes to lie in its folder is let be.
import { ensureFolder, FINDER_LITTER, readText, sha256 } from '@niwa/files';
import { type Claim, type FileWriter, type Machine, parentOf } from '@niwa/model';
import * as z from 'zod';
import type { Spec } from './spec.ts';

/** Each entry of a folder by its path in there, with a word for all that counts of it. */
export type Manifest = ReadonlyMap<string, string>;

export const FOLDER = 'folder';

/** The only entry of the manifest of one compressed file, which is unpacked to the path itself. */
export const ITSELF = '';

const stored = z.array(z.tuple([z.string(), z.string()]));

/** A file of more than `most` bytes goes by its size. */
export function wordFor(
  { files }: Machine,
  path: string,
  most = Number.POSITIVE_INFINITY,
): string | undefined {
  const stat = files.stat(path);
  if (stat?.type === 'directory') return FOLDER;
  if (stat?.type === 'link') return `link ${files.readLink(path)}`;
  if (stat?.type !== 'file') return stat?.type;
  return `${stat.mode & 0o100 ? 'program' : 'file'} ${stat.size > most ? stat.size : files.digest(path)}`;
}

export function manifestOf(machine: Machine, folder: string, most?: number): Manifest {
  if (machine.files.stat(folder)?.type === 'file')
    return new Map([[ITSELF, wordFor(machine, folder, most) ?? '']]);
  const walk = (within: string): [string, string][] =>
    machine.files.list(`${folder}/${within}`).flatMap(({ name, type }) => {
      if (name === FINDER_LITTER) return [];
      const entry = within + name;
      const own: [string, string] = [entry, wordFor(machine, `${folder}/${entry}`, most) ?? ''];
      return type === 'directory' ? [own, ...walk(`${entry}/`)] : [own];
    });
  return new Map(walk(''));
}

const textOf = (manifest: Manifest): string => JSON.stringify([...manifest]);

export const digestOf = (manifest: Manifest): string => sha256(textOf(manifest));

const fileOf = ({ paths }: Machine, digest: string): string => `${paths.state}/unpacked/${digest}`;

/** A large archive's would swell every step of the journal, so a claim has only the digest. */
export async function keepManifest(
  machine: Machine,
  files: FileWriter,
  manifest: Manifest,
): Promise<string> {
  const digest = digestOf(manifest);
  const file = fileOf(machine, digest);
  const made = ensureFolder(machine.files, files, parentOf(file), 0o700);
  // An earlier step may rest on the same one, so that is written again only if it is torn.
  if (!machine.files.stat(file) || machine.files.digest(file) !== digest) {
    files.remove(file);
    files.create(file, textOf(manifest), 0o600);
  }
  await files.sync([file, parentOf(file), ...made]);
  return digest;
}

/** Nothing if it is lost or damaged, and then no file counts as the download's. */
export function manifestFor(
  machine: Machine,
  claim: Claim<Spec> | null | undefined,
): Manifest | undefined {
  const text =
    claim?.spec.unpack && claim.bytes && readText(machine.files, fileOf(machine, claim.bytes));
  return text && sha256(text) === claim.bytes ? new Map(stored.parse(JSON.parse(text))) : undefined;
}
