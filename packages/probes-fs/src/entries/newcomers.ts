// Files that have appeared in a folder whose source is in the repo.
import {
  below,
  type Machine,
  megabytes,
  type ReadOptions,
  type Sighting,
  type Suggestion,
} from '@niwa/model';
import { copying } from './adder.ts';
import type { Answer } from './changed.ts';
import { type Entry, formatMode, readEntry, resolvePath, textAt, type Vacancy } from './entry.ts';
import { foldersOf, ignoring, type ManagedFolder, modeFits } from './managed-folders.ts';
import { knownSecrets } from './secret-marks.ts';
import { inRepo } from './sources.ts';
import { HOLDS_A_SECRET } from './spec.ts';
import { FINDER_LITTER } from './survey.ts';

/** A new folder with more than this is an app's store, such as a cache, and is named only once. */
const MOST_IN_A_NEW_FOLDER = 100;
const MOST_UNASKED_BYTES = 1024 * 1024;
/** What git, editors and niwa itself leave lying about. */
const LITTER = /^(\.git|\.niwa-.*|.*\.niwa-new|\..*\.sw[a-p]|.*~|\.#.*)$/s;
/** Every program keeps things in these, so what is new there has nothing to do with the config. */
const COMMON =
  /^(~|\/|\/etc|\/usr\/local(\/etc)?|~\/\.(config|cache|local(\/share|\/state)?)|~?\/Library(\/[^/]+)?)$/;

interface Newcomer extends Entry {
  readonly folder: ManagedFolder;
}

/** Links are not followed, and what cannot be read is not proposed. */
function newIn(
  machine: Machine,
  folder: ManagedFolder,
  isPassedOver: (key: string) => boolean,
): string[] {
  const { files, paths } = machine;
  const own = [paths.config, paths.state, paths.cache, `${paths.data}/niwa`].map(files.realPath);
  const list = (key: string): { key: string; type: string }[] => {
    try {
      const path = files.realPath(machine.locate(key));
      const isHome = below(files.realPath(paths.home), path) !== undefined && machine.sandbox;
      if (own.some((each) => (isHome ? each === path : below(each, path) !== undefined))) return [];
      return files
        .list(path)
        .filter(({ name }) => name !== FINDER_LITTER && !LITTER.test(name))
        .map(({ name, type }) => ({ key: `${key}/${name}`, type }))
        .filter((child) => !isPassedOver(child.key));
    } catch {
      return [];
    }
  };
  const allBelow = (top: string): string[] => {
    const [found, waiting]: [string[], string[]] = [[], [top]];
    for (
      let next = waiting.pop();
      next && found.length <= MOST_IN_A_NEW_FOLDER;
      next = waiting.pop()
    ) {
      for (const { key, type } of list(next)) {
        if (type === 'directory') waiting.push(key);
        else if (type === 'file') found.push(key);
      }
    }
    return found.length > MOST_IN_A_NEW_FOLDER ? [top] : found.sort();
  };
  return [...foldersOf(folder)]
    .filter((key) => !COMMON.test(key))
    .flatMap(list)
    .flatMap(({ key, type }) =>
      type === 'directory' ? allBelow(key) : type === 'file' ? key : [],
    );
}

/** Each goes to the innermost folder that is managed. The engine drops those that any line has. */
export async function newcomers(
  machine: Machine,
  folders: readonly ManagedFolder[],
): Promise<Sighting<Newcomer>[]> {
  const known = new Set(folders.flatMap((folder) => [...folder.keys, ...foldersOf(folder)]));
  const sightings: Sighting<Newcomer>[] = [];
  const looked = new Set<string>();
  for (const folder of folders) {
    // Two lines may fill one folder, and what either ignores is ignored.
    const peers = folders.filter(({ target }) => target === folder.target);
    const isIgnored = await ignoring({ ...folder, ignore: peers.flatMap(({ ignore }) => ignore) });
    const isPassedOver = (key: string): boolean => {
      const isNew = !known.has(key) && !looked.has(key);
      looked.add(key);
      return !isNew || isIgnored(key);
    };
    for (const key of newIn(machine, folder, isPassedOver)) {
      try {
        const entry = readEntry(machine, machine.locate(key));
        if (entry) sightings.push({ key, actual: { ...entry, folder } });
      } catch {
        // An unreadable file cannot be copied.
      }
    }
  }
  return sightings;
}

const isNewcomer = (actual: Entry | Vacancy | undefined): actual is Newcomer =>
  actual !== undefined && 'folder' in actual;

/** Why it may be an app's own, or unfit for a repo. */
function cautionOf(machine: Machine, key: string, actual: Newcomer): string | undefined {
  const { stat, folder, bytes } = actual;
  if (stat.size > MOST_UNASKED_BYTES) return `it is larger than ${megabytes(MOST_UNASKED_BYTES)}`;
  if (textAt(machine, machine.locate(key), bytes) === undefined) return 'it is not text';
  if (modeFits(folder, stat)) return undefined;
  return folder.mode === undefined
    ? 'it is private, and would not be on another machine'
    : `it is mode ${formatMode(stat.mode)}, and the next apply would make it ${formatMode(folder.mode)}`;
}

function answer(machine: Machine, key: string, actual: Newcomer): Answer {
  const { stat, folder } = actual;
  if (stat.type !== 'file') {
    return {
      obstacle: `it is a new folder of more than ${MOST_IN_A_NEW_FOLDER} files; put it in \`ignore\`, or take it with \`niwa add file\``,
    };
  }
  const source = folder.source + key.slice(folder.target.length);
  if (machine.files.stat(resolvePath(machine, source)))
    return { obstacle: `${inRepo(source)} is there already` };
  const takesMode = folder.mode !== undefined && folder.mode !== stat.mode;
  const copied = copying(machine, key, inRepo(source), [
    ['', takesMode ? { ...stat, mode: folder.mode } : stat],
  ]);
  const caution = cautionOf(machine, key, actual);
  return { rewrite: copied, caution, acknowledges: takesMode ? actual : undefined };
}

export function fromNewcomer(
  machine: Machine,
  { key, actual }: Sighting<Entry | Vacancy>,
  acknowledged: ReadOptions['acknowledged'],
): Suggestion | undefined {
  if (!isNewcomer(actual)) return undefined;
  const isSecret = knownSecrets(machine, { acknowledged })(key, false);
  return {
    ...(isSecret ? { obstacle: HOLDS_A_SECRET } : answer(machine, key, actual)),
    refusal: { verb: 'add' },
  };
}
