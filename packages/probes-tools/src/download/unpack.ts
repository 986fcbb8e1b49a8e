import { FINDER_LITTER, removeTree } from '@niwa/files';
import { type FileWriter, type Machine, NiwaError, type Writer } from '@niwa/model';
import { escapeError, extract } from '../programs/archives.ts';

/** What a Mac adds to the top of an archive. */
const LITTER = /^(__MACOSX|\.DS_Store|\._.*)$/;

/**
 * Whether a link that lies `depth` folders down stays inside. It may climb only at its start,
 * through real folders: after a name, which may be another link, `..` could lead anywhere.
 */
function staysInside(to: string, depth: number): boolean {
  const parts = to.split('/').filter((part) => part !== '.' && part !== '');
  const climbs = parts.lastIndexOf('..') + 1;
  return (
    !to.startsWith('/') && climbs <= depth && parts.slice(0, climbs).every((part) => part === '..')
  );
}

/** Gives each entry a plain mode, with no set-id bit, and refuses any that is no part of a folder. */
function vet(machine: Machine, files: FileWriter, root: string, url: string, within = ''): void {
  files.setMode(`${root}/${within}`, 0o755);
  for (const { name, type } of machine.files.list(`${root}/${within}`)) {
    const [entry, path] = [within + name, `${root}/${within}${name}`];
    if (type === 'directory') {
      vet(machine, files, root, url, `${entry}/`);
    } else if (type === 'file') {
      files.setMode(path, (machine.files.stat(path)?.mode ?? 0) & 0o100 ? 0o755 : 0o644);
    } else if (type === 'link') {
      const to = machine.files.readLink(path);
      if (!staysInside(to, entry.split('/').length - 1))
        throw escapeError(url, `${entry}, a link to ${to}`);
    } else {
      throw new NiwaError('machine', {
        message: `${url} holds ${entry}, which is a pipe or a device, so it was not unpacked`,
      });
    }
  }
}

function holdsOnlyFolders(machine: Machine, folder: string): boolean {
  return machine.files
    .list(folder)
    .every(({ name, type }) =>
      type === 'directory'
        ? holdsOnlyFolders(machine, `${folder}/${name}`)
        : name === FINDER_LITTER,
    );
}

/** Unpacks into a new folder, and returns what is to be placed: that, the one folder in it, or a single file. */
export async function unpack(
  machine: Machine,
  writer: Writer,
  { archive, url }: { archive: string; url: string },
  folder: string,
): Promise<string> {
  const { files } = machine;
  const single = await extract(machine, writer, archive, folder, url);
  if (single) return single;
  writer.files.setMode(folder, 0o755);
  for (const { name } of files.list(folder))
    if (LITTER.test(name)) removeTree(files, writer.files, `${folder}/${name}`);
  const [top, ...others] = files.list(folder);
  const root = top?.type === 'directory' && others.length === 0 ? `${folder}/${top.name}` : folder;
  vet(machine, writer.files, root, url);
  if (holdsOnlyFolders(machine, root))
    throw new NiwaError('machine', { message: `${url} holds no files` });
  return root;
}
