import path from 'node:path';
import type { Machine } from '@niwa/model';
import {
  binFolderOf,
  manifestIn,
  type Package,
  type PackageManifest,
  programsOf,
} from './folders.ts';

const SHIPPED_WITH_NODE = ['npm', 'corepack'];

/** Why an installed package cannot work. `needsFiles` is false when new links would do. */
function flawOf(
  { files, abbreviate }: Machine,
  root: string,
  key: string,
  manifest: PackageManifest,
): { flaw: string; needsFiles: boolean } | undefined {
  const folder = `${root}/${key}`;
  const lost = Object.keys(manifest.dependencies ?? {}).find(
    (name) =>
      !Object.hasOwn(manifest.optionalDependencies ?? {}, name) &&
      ![`${folder}/node_modules`, root].some((place) => files.follow(`${place}/${name}`)),
  );
  if (lost) return { flaw: `its dependency ${lost} is gone`, needsFiles: true };
  const flaws = [...programsOf(key, manifest)].flatMap(([name, file]) => {
    const link = `${binFolderOf(root)}/${name}`;
    const hasFile = !!files.follow(path.join(folder, file));
    // npm makes no link to a file that a package names and does not ship.
    if (files.follow(link) || (!hasFile && !files.stat(link))) return [];
    return { flaw: `its program ${abbreviate(link)} is gone`, needsFiles: !hasFile };
  });
  return flaws.find(({ needsFiles }) => needsFiles) ?? flaws[0];
}

export function findPackage(machine: Machine, root: string, key: string): Package | undefined {
  const folder = `${root}/${key}`;
  if (!machine.files.follow(`${folder}/package.json`)) return undefined;
  const manifest = manifestIn(machine, folder);
  if (!manifest) return { spec: {}, damaged: true, unasked: true };
  const { name = key, version, private: unpublished } = manifest;
  // No other machine could install a foreign one by its name.
  const foreign = (what: string): Package => ({ spec: {}, version, foreign: what, unasked: true });
  // What a linked project lacks is for its owner to install.
  if (machine.files.stat(folder)?.type === 'link')
    return foreign(`a link to ${machine.abbreviate(machine.files.realPath(folder))}`);
  const flawed = flawOf(machine, root, key, manifest);
  const health = { ...flawed, inactive: !!flawed };
  if (name !== key) return { ...foreign(`an alias of ${name}`), ...health };
  if (unpublished === true) return { ...foreign('a private package'), ...health };
  return { spec: {}, version, unasked: SHIPPED_WITH_NODE.includes(key), ...health };
}
