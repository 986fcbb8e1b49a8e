import path from 'node:path';
import { below, type FileReader, type Machine } from '@niwa/model';

/**
 * The machine, as if its repo held what is checked out in `tree` and lacked the files that are `gone`.
 * What git does not check out, such as ignored files and submodules, shows through.
 */
export function asConfig(machine: Machine, tree: string, gone: readonly string[]): Machine {
  const { files, paths } = machine;
  const [real, absent] = [files.realPath(paths.config), new Set(gone)];
  const inRepo = (file: string): string | undefined =>
    below(paths.config, file) ?? below(real, file);
  const side = (file: string): string => {
    const name = inRepo(file);
    if (name === undefined) return file;
    const copy = path.join(tree, name);
    return absent.has(name) || files.follow(copy) ? copy : file;
  };
  const seen: FileReader = {
    stat: (file) => files.stat(side(file)),
    follow: (file) => files.follow(side(file)),
    read: (file) => files.read(side(file)),
    readPart: (file, start, most) => files.readPart(side(file), start, most),
    readLink: (file) => files.readLink(side(file)),
    digest: (file) => files.digest(side(file)),
    attributes: (file) => files.attributes(side(file)),
    realPath: (file) => {
      const resolved = files.realPath(side(file));
      const name = below(tree, resolved);
      return name === undefined ? resolved : path.join(real, name);
    },
    list(folder) {
      const name = inRepo(folder);
      if (name === undefined) return files.list(folder);
      const isFolder = files.follow(folder)?.type === 'directory';
      const own = isFolder ? files.list(folder) : [];
      const entries = [
        ...own.filter((entry) => !absent.has(path.join(name, entry.name))),
        ...(side(folder) === folder ? [] : files.list(side(folder))),
      ];
      return [...new Map(entries.map((entry) => [entry.name, entry])).values()].sort((a, b) =>
        a.name < b.name ? -1 : 1,
      );
    },
  };
  return { ...machine, files: seen };
}
