import path from 'node:path';
import { ensureFolder, readText, removeTree } from '@niwa/files';
import { type Lookup, type Machine, parentOf, type Tools } from '@niwa/model';
import * as z from 'zod';
import { archiveAsTar } from '../folders/tarball.ts';
import { treeOf } from '../folders/tree.ts';
import { mustRun } from '../programs/run.ts';
import { withScratch } from '../programs/scratch.ts';
import type { Spec } from '../versions/spec.ts';
import type { Versioned } from '../versions/with-versions.ts';

export interface Package extends Versioned<Spec> {
  /** Its `flaw` is in its own folder, and not only in the links to its programs. */
  readonly needsFiles?: boolean;
  /** Its package.json cannot be read, as when an install was killed while it wrote that. */
  readonly damaged?: boolean;
}

const table = z.record(z.string(), z.unknown()).optional().catch(undefined);
const manifest = z.object({
  name: z.string().optional().catch(undefined),
  version: z.string().optional().catch(undefined),
  private: z.unknown().optional(),
  bin: z
    .union([z.string(), z.record(z.string(), z.unknown())])
    .optional()
    .catch(undefined),
  scripts: table,
  dependencies: table,
  optionalDependencies: table,
});
export type PackageManifest = z.infer<typeof manifest>;

export const binFolderOf = (root: string): string => path.resolve(root, '../../bin');

/** Nothing, if it is missing or is no JSON. npm passes over a byte order mark. */
export function manifestIn({ files }: Machine, folder: string): PackageManifest | undefined {
  const text = readText(files, `${folder}/package.json`);
  try {
    return text === undefined ? undefined : manifest.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Each program's file in the package, by the name of its link. */
export function programsOf(key: string, { bin = {} }: PackageManifest = {}): Map<string, string> {
  const entries = typeof bin === 'string' ? [[key, bin] as const] : Object.entries(bin);
  return new Map(entries.map(([name, file]) => [path.basename(name), String(file)]));
}

export function packageNames({ files }: Machine, root: string): string[] {
  const inside = (folder: string): string[] =>
    files.list(folder).flatMap(({ name }) => (name.startsWith('.') ? [] : name));
  return inside(root).flatMap((name) =>
    name.startsWith('@') ? inside(`${root}/${name}`).map((inner) => `${name}/${inner}`) : name,
  );
}

/** Archives a package's folder, or the link that stands in its place, and returns the digest. */
export function keepPackage(
  machine: Machine,
  root: string,
  { identity, key }: Pick<Lookup, 'identity' | 'key'>,
  tools: Tools,
): Promise<string> {
  return archiveAsTar(machine, identity, { parent: root, name: key }, tools);
}

/**
 * npm renames the old folder to `.NAME-HASH` while it installs, and a kill leaves that there, in the
 * way of later installs. Call this only after a step of niwa's, which has archived that version.
 */
export function clearRetired(
  { files }: Machine,
  root: string,
  key: string,
  { writer }: Tools,
): void {
  const [parent, hidden] = [parentOf(`${root}/${key}`), `.${path.basename(key)}-`];
  for (const { name } of files.list(parent)) {
    if (name.startsWith(hidden) && /^[a-z\d]{8}$/i.test(name.slice(hidden.length)))
      removeTree(files, writer.files, `${parent}/${name}`);
  }
}

const incoming = (root: string): string => `${root}/.niwa-incoming`;

/** Clears what a restore that was cut short has left. */
export function clearIncoming({ files }: Machine, root: string, { writer }: Tools): void {
  removeTree(files, writer.files, incoming(root));
}

/** Unpacks it beside its place and renames it there, so that it is whole or absent. Any that is there goes. */
export async function restorePackage(
  machine: Machine,
  root: string,
  { identity, key }: Pick<Lookup, 'identity' | 'key'>,
  digest: string,
  { writer, archive }: Tools,
): Promise<void> {
  const content = await archive.open(identity, digest);
  await withScratch(machine, writer, incoming(root), async (folder) => {
    const tarball = `${folder}/.package.tgz`;
    writer.files.create(tarball, content, 0o600);
    await mustRun(writer, `unpack ${key}`, 'tar', '-xpf', tarball, '-C', folder);
    await writer.files.sync(treeOf(machine, `${folder}/${key}`));
    const parent = parentOf(`${root}/${key}`);
    const made = ensureFolder(machine.files, writer.files, parent, 0o755);
    if (machine.files.stat(`${root}/${key}`))
      writer.files.rename(`${root}/${key}`, `${folder}/.outgoing`);
    writer.files.rename(`${folder}/${key}`, `${root}/${key}`);
    await writer.files.sync([...made, parent]);
  });
  await writer.files.sync([root]);
}

/** Removes the links to programs that only another version of a package had. */
export function unlinkStalePrograms(
  machine: Machine,
  root: string,
  key: string,
  { writer }: Tools,
): void {
  const { files } = machine;
  const [folder, programs] = [`${root}/${key}`, binFolderOf(root)];
  const found = manifestIn(machine, folder);
  // Without `bin`, a package may name a whole folder of programs.
  const own = found?.bin && programsOf(key, found);
  for (const { name, type } of files.list(programs)) {
    const link = `${programs}/${name}`;
    const leadsThere =
      type === 'link' && path.resolve(programs, files.readLink(link)).startsWith(`${folder}/`);
    const isOwn = own ? own.has(name) : true;
    if (leadsThere && !(isOwn && files.follow(link))) writer.files.remove(link);
  }
}
