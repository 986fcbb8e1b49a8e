// What has appeared in a folder whose source is in the repo.
import {
  type Declaration,
  type Machine,
  megabytes,
  type ReadOptions,
  type Sighting,
  type Suggestion,
} from '@niwa/model';
import type { Answer } from './changed.ts';
import { type Entry, formatMode, readEntry, resolvePath, textAt, type Vacancy } from './entry.ts';
import { newSinceBaseline } from './folder-baseline.ts';
import { exclusionsOn, isPrivate, needsModeLine, type OccupantAt } from './folder-members.ts';
import { type Arrival, FolderSearch } from './folder-search.ts';
import {
  foldersOf,
  ignoring,
  type ManagedFolder,
  managedFolders,
  modeFits,
} from './managed-folders.ts';
import { copying, fileLine, linkOrFolderLine } from './new-lines.ts';
import { knownSecrets } from './secret-marks.ts';
import { isSharedFolder } from './shared-folders.ts';
import { inRepo } from './sources.ts';
import { HOLDS_A_SECRET } from './spec.ts';
import { landsInRepo } from './survey.ts';

const MOST_UNASKED_BYTES = 1024 * 1024;
const WAS_THERE_BEFORE = 'it was there before its folder was first applied';

interface Newcomer extends Entry, Pick<Arrival, 'caution' | 'obstacle'> {
  readonly folder: ManagedFolder;
  /** The files and folders of the repo that are in use, which a source of its own must keep clear of. */
  readonly sources: readonly string[];
}

/** Each goes to the innermost folder that is managed. The engine drops those that any line has. */
export async function newcomers(
  machine: Machine,
  declarations: readonly Declaration[],
  occupantAt: OccupantAt,
): Promise<Sighting<Newcomer>[]> {
  const folders = managedFolders(declarations);
  if (folders.length === 0) return [];
  const sources = [...new Set(declarations.flatMap(({ source }) => source ?? []))];
  const [exclusionOf, isNew] = [exclusionsOn(machine, occupantAt), newSinceBaseline(machine)];
  const known = new Set(folders.flatMap((folder) => [...folder.keys, ...foldersOf(folder)]));
  const looked = new Set<string>();
  const sightings: Sighting<Newcomer>[] = [];

  for (const folder of folders) {
    // Two lines may fill one folder, and what either ignores is ignored.
    const peers = folders.filter(({ target }) => target === folder.target);
    const isIgnored = await ignoring({ ...folder, ignore: peers.flatMap(({ ignore }) => ignore) });
    const search = new FolderSearch(machine, (key, type) => {
      if (known.has(key)) return 'declared';
      const exclusion = exclusionOf(key, type);
      if (exclusion?.owner) return 'declared';
      return exclusion || isIgnored(key) ? 'excluded' : undefined;
    });
    const sight = ({ key, type, caution, obstacle }: Arrival): void => {
      try {
        const entry = readEntry(machine, machine.locate(key));
        const actual = entry && { ...entry, folder, sources, caution, obstacle };
        if (actual) sightings.push({ kind: obstacle ? 'file' : type, key, actual });
      } catch {
        // An unreadable file cannot be copied.
      }
    };
    for (const key of foldersOf(folder)) {
      // Every program keeps things in a shared folder, so what is new there has nothing to do with the config.
      if (looked.has(key) || isSharedFolder(key) || landsInRepo(machine, `${key}/any`)) continue;
      looked.add(key);
      if (search.isPrivateFolder(key)) sight({ key, type: 'directory' });
      for (const child of search.childrenOf({ key })) {
        const top = isNew(child.key)
          ? child
          : { ...child, caution: child.caution ?? WAS_THERE_BEFORE };
        for (const arrival of search.allAt(top)) sight(arrival);
      }
    }
  }
  return sightings;
}

const isNewcomer = (actual: Entry | Vacancy | undefined): actual is Newcomer =>
  actual !== undefined && 'folder' in actual;

/** Why a file may be an app's own, or unfit for a repo. */
function cautionOf(machine: Machine, key: string, actual: Newcomer): string | undefined {
  const { stat, folder, bytes } = actual;
  if (stat.size > MOST_UNASKED_BYTES) return `it is larger than ${megabytes(MOST_UNASKED_BYTES)}`;
  if (textAt(machine, machine.locate(key), bytes) === undefined) return 'it is not text';
  if (modeFits(folder, stat)) return actual.caution;
  return folder.mode === undefined
    ? `it is ${isPrivate(stat) ? 'private' : 'read-only'}, and would get a line of its own`
    : `it is mode ${formatMode(stat.mode)}, and the next apply would make it ${formatMode(folder.mode)}`;
}

function fromNewFile(machine: Machine, key: string, actual: Newcomer): Answer {
  const { stat, folder, sources } = actual;
  const caution = cautionOf(machine, key, actual);
  if (folder.mode === undefined && !modeFits(folder, stat)) {
    const line = fileLine(machine, key, [['', stat]], sources);
    return { rewrite: { ...line, near: folder.location }, caution };
  }
  const source = folder.source + key.slice(folder.target.length);
  if (machine.files.stat(resolvePath(machine, source)))
    return { obstacle: `${inRepo(source)} is there already` };
  const takesMode = folder.mode !== undefined && folder.mode !== stat.mode;
  const copied = copying(machine, key, inRepo(source), [
    ['', takesMode ? { ...stat, mode: folder.mode } : stat],
  ]);
  return { rewrite: copied, caution, acknowledges: takesMode ? actual : undefined };
}

function answer(machine: Machine, key: string, actual: Newcomer): Answer {
  const { stat, folder, obstacle, caution } = actual;
  if (obstacle) return { obstacle };
  if (stat.type === 'file') return fromNewFile(machine, key, actual);
  const rewrite = { ...linkOrFolderLine(machine, key, actual), near: folder.location };
  if (needsModeLine(machine, key, stat)) return { rewrite, caution };
  const what = stat.type === 'link' ? 'a link' : 'an empty folder';
  return { rewrite, caution: caution ?? `it is ${what}, and would get a line of its own` };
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
