import path from 'node:path';
import { ensureFolder, readText, removeTree } from '@niwa/files';
import { type Actual, type Lookup, type Machine, parentOf, type Tools } from '@niwa/model';
import * as z from 'zod';
import { treeOf } from '../folders/tree.ts';
import { mustRun } from '../programs/run.ts';
import { withScratch } from '../programs/scratch.ts';
import type { Spec } from '../versions/spec.ts';
import type { Versioned } from '../versions/with-versions.ts';

// npm keeps no note of where a global package came from, so its name never stands for its code.

export type Package = Versioned<Spec>;

const SHIPPED_WITH_NODE = ['npm', 'corepack'];

const manifest = z.object({
  name: z.string().optional().catch(undefined),
  version: z.string().optional().catch(undefined),
  private: z.unknown().optional(),
  bin: z
    .union([z.string(), z.record(z.string(), z.unknown())])
    .optional()
    .catch(undefined),
});

export function findPackage(machine: Machine, root: string, key: string): Package | undefined {
  const folder = `${root}/${key}`;
  const text = readText(machine.files, `${folder}/package.json`);
  if (text === undefined) return undefined;
  const { name = key, version, private: unpublished } = manifest.parse(JSON.parse(text));
  // No other machine could install a foreign one by its name.
  const foreign = (what: string): Package => ({ spec: {}, version, foreign: what, unasked: true });
  if (machine.files.stat(folder)?.type === 'link')
    return foreign(`a link to ${machine.abbreviate(machine.files.realPath(folder))}`);
  if (name !== key) return foreign(`an alias of ${name}`);
  if (unpublished === true) return foreign('a private package');
  return { spec: {}, version, unasked: SHIPPED_WITH_NODE.includes(key) };
}

export function packageNames({ files }: Machine, root: string): string[] {
  const inside = (folder: string): string[] =>
    files.list(folder).flatMap(({ name }) => (name.startsWith('.') ? [] : name));
  return inside(root).flatMap((name) =>
    name.startsWith('@') ? inside(`${root}/${name}`).map((inner) => `${name}/${inner}`) : name,
  );
}

/** Whether npm's cache, as `npm cache ls` lists it, holds a registry's tarball of this very version. */
export function wasDownloaded(cache: string, key: string, { version }: Actual): boolean {
  return cache.includes(`/${key}/-/${path.basename(key)}-${version}.tgz`);
}

/** Archives a package's folder, or the link that stands in its place, and returns the digest. */
export function keepPackage(
  machine: Machine,
  root: string,
  { identity, key }: Pick<Lookup, 'identity' | 'key'>,
  { writer, archive }: Tools,
): Promise<string> {
  return withScratch(machine, writer, `${machine.paths.cache}/package`, async (folder) => {
    const copyOf = `${folder}/package.tgz`;
    await mustRun(writer, `archive ${key}`, 'tar', '-czf', copyOf, '-C', root, `./${key}`);
    const digest = archive.keep(identity, { copyOf });
    await archive.flush();
    return digest;
  });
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
  { files }: Machine,
  root: string,
  key: string,
  { writer }: Tools,
): void {
  const [folder, programs] = [`${root}/${key}`, path.resolve(root, '../../bin')];
  const { bin } = manifest.parse(JSON.parse(readText(files, `${folder}/package.json`) ?? '{}'));
  // Without `bin`, a package may name a whole folder of programs.
  const own = bin && (typeof bin === 'string' ? [key] : Object.keys(bin));
  for (const { name, type } of files.list(programs)) {
    const link = `${programs}/${name}`;
    const leadsThere =
      type === 'link' && path.resolve(programs, files.readLink(link)).startsWith(`${folder}/`);
    const isOwn = own ? own.some((each) => path.basename(each) === name) : true;
    if (leadsThere && !(isOwn && files.follow(link))) writer.files.remove(link);
  }
}
