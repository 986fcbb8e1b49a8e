import { bytesOf } from '@niwa/files';
import { below, type Copy, type FileReader, type Machine, type Stat } from '@niwa/model';

/** The machine as it would be with these files written, so that an edit can be tried first. */
export function withCopies(machine: Machine, copies: readonly Copy[]): Machine {
  const { files, paths } = machine;
  const byPath = new Map(
    copies.map((copy) => [files.realPath(`${paths.config}/${copy.to}`), copy]),
  );
  const copyAt = (path: string): Copy | undefined => byPath.get(files.realPath(path));
  const inside = (folder: string): string[] => {
    const real = files.realPath(folder);
    return [...byPath.keys()].flatMap((path) => below(real, path) || []);
  };

  const statOf =
    (look: FileReader['stat']): FileReader['stat'] =>
    (path): Stat | undefined => {
      const copy = copyAt(path);
      const imagined = { size: 0, owner: 0, group: 0, modified: 0, changed: 0, signature: '' };
      if (copy) return copy.removed ? undefined : { ...imagined, type: 'file', mode: copy.mode };
      const stat = look(path);
      return stat || inside(path).length === 0
        ? stat
        : { ...imagined, type: 'directory', mode: 0o755 };
    };

  return {
    ...machine,
    files: {
      ...files,
      stat: statOf(files.stat),
      follow: statOf(files.follow),
      // Only a copy has no signature.
      digest: (path, seen) =>
        (seen?.signature ? undefined : copyAt(path))?.digest ?? files.digest(path, seen),
      read: (path) => bytesOf(files, copyAt(path)?.content ?? { copyOf: path }),
      list(folder) {
        const entries = new Map(files.list(folder).map((entry) => [entry.name, entry]));
        for (const [name = '', deeper] of inside(folder).map((path) => path.split('/'))) {
          if (copyAt(`${folder}/${name}`)?.removed) entries.delete(name);
          else if (!entries.has(name))
            entries.set(name, { name, type: deeper ? 'directory' : 'file' });
        }
        return [...entries.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
      },
    },
  };
}
