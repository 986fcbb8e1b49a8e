// What a folder on the machine holds, for `add file` and pull alike.
import { basename } from 'node:path';
import { isLitter, litterReason, usualFolderMode } from '@niwa/files';
import { formatIdentity } from '@niwa/identity';
import {
  below,
  type Declaration,
  type FileType,
  type Machine,
  type Place,
  type Stat,
} from '@niwa/model';
import { isSharedFolder } from './shared-folders.ts';
import { placeOf } from './survey.ts';

export type OccupantAt = (place: Place) => Declaration | undefined;

/** Why something that lies in a folder is no part of it. */
export interface Exclusion {
  readonly reason: string;
  /** The line that has it, if that is why. */
  readonly owner?: Declaration;
}

export function exclusionsOn(
  machine: Machine,
  occupantAt: OccupantAt,
): (key: string, type: FileType) => Exclusion | undefined {
  const { files, paths } = machine;
  const own = [paths.config, paths.state, paths.cache, `${paths.data}/niwa`].map(files.realPath);
  const isNiwas = (key: string): boolean => {
    const path = files.realPath(machine.locate(key));
    // A sandbox may be kept in the repo, and its home folder with it.
    const isHome = machine.sandbox && below(files.realPath(paths.home), path) !== undefined;
    return own.some((each) => (isHome ? each === path : below(each, path) !== undefined));
  };
  return (key, type) => {
    const litter = litterReason(basename(key));
    if (litter) return { reason: litter };
    if (type === 'other') return { reason: 'it is a socket, a pipe or a device' };
    const owner = occupantAt({ at: `path:${placeOf(machine, key)}` });
    // `niwa.directory` does not own what is in its folder.
    if (owner && owner.kind !== 'directory')
      return { reason: `it belongs to ${formatIdentity(owner.kind, owner.key)}`, owner };
    return type === 'directory' && isNiwas(key) ? { reason: "it is niwa's own" } : undefined;
  };
}

/** Whether a folder is a git repository, whose files belong to `niwa.git`. */
export function isRepository({ files, locate }: Machine, key: string): boolean {
  return files.stat(locate(`${key}/.git`)) !== undefined;
}

/** The usual names of what a program keeps of its use, as opposed to its settings. */
const STATE = [
  /^\.?(caches?|logs?|te?mp|state|undo|swap|backups?|__pycache__|node_modules)$/,
  /(^|[._-])(history|sessions?)(\.(json|txt|xml|plist))?$/,
  /\.(log(\.\d+)?|jsonl|pid|shada|bak|tmp|(db|sqlite3?)(-\w+)?)$/,
  /^(\.zcompdump.*|\.viminfo|\.netrwhist|\.?lesshst|known_hosts(\.old)?|random_seed)$/,
];

export const LOOKS_LIKE_STATE = "it looks like an app's history, log or cache, and no setting";

/** Shell and Vim script are not among these, as programs write their caches and sessions in them. */
const SOURCE_CODE = /\.(lua|fnl|el|py|rb|[cm]?[jt]s)$/;
/** Folders in which even source code is a program's own. */
const COPIES_OF_CODE = /^\.?(node_modules|backups?)$/;

/** It stops at the first entry that is not, so a large cache costs little. */
function holdsOnlyCode(machine: Machine, key: string): boolean {
  try {
    const entries = machine.files.list(machine.locate(key)).filter(({ name }) => !isLitter(name));
    return (
      entries.length > 0 &&
      entries.every(({ name, type }) =>
        type === 'directory' ? holdsOnlyCode(machine, `${key}/${name}`) : SOURCE_CODE.test(name),
      )
    );
  } catch {
    // What cannot be read goes by its name.
    return false;
  }
}

/** By its name. A folder that holds only source code, such as `lua/cache`, is a module. */
export function looksLikeState(machine: Machine, key: string, type: FileType): boolean {
  const name = basename(key).toLowerCase();
  if (!STATE.some((pattern) => pattern.test(name))) return false;
  return type !== 'directory' || COPIES_OF_CODE.test(name) || !holdsOnlyCode(machine, key);
}

export const isPrivate = ({ mode }: Stat): boolean => (mode & 0o004) === 0;

/** The `mode` that a line must give a file. git keeps only the execute bit, so a private or a read-only one needs it. */
export function modeToDeclare(stat: Stat): number | undefined {
  return isPrivate(stat) || (stat.mode & 0o200) === 0 ? stat.mode : undefined;
}

/** Whether a folder is private, and that is not the system's doing. */
export function isPrivateFolder(key: string, stat: Stat): boolean {
  // macOS keeps all of ~/Library private.
  if (!key.startsWith('~/') || key.startsWith('~/Library/') || isSharedFolder(key)) return false;
  return stat.type === 'directory' && isPrivate(stat);
}

/** Whether a folder is private here, and would not be on a machine where niwa made it. */
export function needsModeLine(machine: Machine, key: string, stat: Stat): boolean {
  return isPrivateFolder(key, stat) && stat.mode !== usualFolderMode(machine, machine.locate(key));
}
