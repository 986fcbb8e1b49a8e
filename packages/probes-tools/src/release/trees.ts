// A program that needs the folders beside its `bin` is kept whole with them, and only linked to.
import path from 'node:path';
import { filesBelow, removeTree } from '@niwa/files';
import { below, type Identity, type Machine, type Tools } from '@niwa/model';
import { digestOf, manifestOf } from '../download/manifest.ts';
import { archiveAsTar } from '../folders/tarball.ts';

export const treesFolder = ({ paths }: Machine): string => `${paths.data}/niwa/releases`;

/** The folder above a program's `bin`, if that has folders which the program needs. */
export function treeAround({ files }: Machine, program: string, bin: string): string | undefined {
  const root = path.join(program, '../..');
  const needsTree =
    path.basename(path.dirname(program)) === 'bin' &&
    ['lib', 'libexec', `share/${bin}`].some((part) => files.stat(`${root}/${part}`));
  return needsTree ? root : undefined;
}

/** Whether a link leads into a tree of niwa's that has lost those folders. */
export function hasLostTree(machine: Machine, link: string): boolean {
  const { realPath } = machine.files;
  const program = realPath(link);
  const isInTree = below(realPath(treesFolder(machine)), program) !== undefined;
  return isInTree && !treeAround(machine, program, path.basename(link));
}

/**
 * Moves an unpacked tree to its lasting place, and returns that. One that differs there is archived
 * first. A link stays behind, through which the release's other programs are found.
 */
export async function keepTree(
  machine: Machine,
  tree: string,
  { identity, sha256 }: { identity: Identity; sha256: string },
  tools: Tools,
): Promise<string> {
  const { files } = tools.writer;
  const home = `${treesFolder(machine)}/${sha256}`;
  if (machine.files.stat(tree)?.type === 'link') return home;
  const contentsOf = (folder: string): string => digestOf(manifestOf(machine, folder));
  if (machine.files.stat(home) && contentsOf(home) !== contentsOf(tree))
    await archiveAsTar(machine, identity, { parent: treesFolder(machine), name: sha256 }, tools);
  removeTree(machine.files, files, home);
  await files.sync(filesBelow(machine.files, tree).map((file) => `${tree}/${file}`));
  files.rename(tree, home);
  files.link(tree, home);
  return home;
}
