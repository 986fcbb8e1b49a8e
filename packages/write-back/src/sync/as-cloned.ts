import { below, type FileReader, foldersAbove, foldName, type Machine } from '@niwa/model';
import { isStamp } from '../git-status.ts';

export interface ClonedView {
  readonly machine: Machine;
  /** The paths in the repo that have been looked up or read so far. */
  readonly used: ReadonlySet<string>;
  /** Those that were looked up or listed, and are here but not in a clone. The latest is last. */
  readonly hidden: readonly string[];
}

/** The machine, as if its repo had only the `carried` files, as a fresh clone has. */
export function asCloned(machine: Machine, carried: readonly string[]): ClonedView {
  const { files, paths } = machine;
  const real = files.realPath(paths.config);
  const known = new Set(
    ['', ...carried.flatMap((file) => [file, ...foldersAbove(file)])].map(foldName),
  );
  const used = new Set<string>();
  const hidden: string[] = [];

  /** A link that is carried is judged by what it leads to. */
  const isHidden = (file: string, follows: boolean): boolean => {
    const name = below(paths.config, file) ?? below(real, file);
    if (name === undefined || (!follows && known.has(foldName(name)))) return false;
    const end = below(real, files.realPath(file));
    if (end === undefined || known.has(foldName(end))) return false;
    // A machine finds its host file by its own stamp, which is committed later.
    if (end === 'state' || isStamp(end) || !files.stat(file)) return false;
    hidden.push(end);
    return true;
  };
  const using = (file: string): string => {
    const name = below(paths.config, file) ?? below(real, file);
    if (name) used.add(name);
    return file;
  };
  const seen: FileReader = {
    ...files,
    stat: (file) => (isHidden(using(file), false) ? undefined : files.stat(file)),
    follow: (file) => (isHidden(using(file), true) ? undefined : files.follow(file)),
    read: (file) => files.read(using(file)),
    list: (folder) =>
      files.list(folder).filter(({ name }) => !isHidden(`${folder}/${name}`, false)),
  };
  return { machine: { ...machine, files: seen }, used, hidden };
}
