// The folder of one installed version. `npm install -g` and `pip install` write there too.
import { FINDER_LITTER, filesBelow, sha256 } from '@niwa/files';
import { below, type Machine } from '@niwa/model';
import { installsOf, type Listed } from './installs.ts';

/** Changes when a file or a link below a folder is added, removed or written. It reads no file. */
export function fingerprintOf({ files }: Machine, folder: string): string {
  const walk = (within: string): string[] =>
    files.list(folder + within).flatMap(({ name, type }) => {
      const entry = `${within}/${name}`;
      if (type === 'directory') return walk(entry);
      const stat = name === FINDER_LITTER ? undefined : files.stat(folder + entry);
      return stat ? `${entry}\0${stat.size}\0${stat.modified}` : [];
    });
  return sha256(walk('').join('\0'));
}

/** mise calls a version installed as soon as it has a folder. `system` and a `path:` are not mise's to install. */
export async function lacksProgram(
  machine: Machine,
  tool: string,
  { version, install_path }: Listed,
): Promise<boolean> {
  const { files, findProgram } = machine;
  const installs = installsOf(machine);
  const hasProgram = (folder: string): boolean =>
    files.list(folder).some(({ name }) => findProgram(`${folder}/${name}`));
  if (!installs.versions(tool).includes(version)) return false;
  if ([`${install_path}/bin`, install_path].some(hasProgram)) return false;
  const root = files.realPath(install_path);
  const own = (await installs.programFolders()).filter(
    (folder) => below(root, files.realPath(folder)) !== undefined,
  );
  // A tool may put no folder of its own on PATH.
  return own.length > 0 ? !own.some(hasProgram) : filesBelow(files, root).length === 0;
}
