import path from 'node:path';
import type { Adder, Declared } from '@niwa/kind';
import {
  type Claim,
  type Copy,
  foldersAbove,
  foldName,
  LIMITS,
  type Machine,
  NiwaError,
  type Rewrite,
  type Stat,
} from '@niwa/model';
import { formatMode, isExecutable, SELF, withExecutable } from './entry.ts';
import {
  folderAround,
  ignoring,
  type ManagedFolder,
  managedFolders,
  modeFits,
} from './managed-folders.ts';
import { inRepo } from './sources.ts';
import { recipeOf, type Spec } from './spec.ts';
import { FINDER_LITTER, landsInRepo } from './survey.ts';
import { WELL_KNOWN } from './well-known.ts';

function cannotAdd(message: string, remedy?: string): never {
  throw new NiwaError('usage', { message, remedy });
}

/** `~/.config/git/config` is kept as `files/config/git/config`, or beside that if it is taken. */
export function freeSource(
  { files, paths }: Machine,
  key: string,
  sources: ReadonlySet<string>,
  taken: ReadonlySet<string> = new Set(),
): { source: string; usual: boolean } {
  const nested = `files/${key.replace(/^~?\/\.?/, '')}`;
  // Inside a folder that is a source, it would be declared a second time.
  const isInside = foldersAbove(nested).some((folder) => sources.has(folder));
  const name = isInside
    ? nested.replaceAll('/', '-').replace('files-', sources.has('files') ? '' : 'files/')
    : nested;
  for (let count = 1; ; count++) {
    const source = count === 1 ? name : `${name}-${count}`;
    if (!files.stat(`${paths.config}/${source}`) && !taken.has(foldName(source)))
      return { source, usual: source === nested };
  }
}

/** Each file at or below a target, by what follows the target in its path. */
function filesAt(
  machine: Machine,
  key: string,
  notes: string[],
  isIgnored?: (key: string) => boolean,
): Map<string, Stat> {
  const { config, state, cache, data } = machine.paths;
  const own = [config, state, cache, `${data}/niwa`].map(machine.files.realPath);
  const whyNot = (here: string): string | undefined => {
    const path = machine.locate(here);
    if (own.includes(machine.files.realPath(path))) return "it is niwa's own";
    if (here.endsWith('/.git')) return 'git cannot keep one repository inside another';
    const isEmpty =
      machine.files.stat(path)?.type === 'directory' && machine.files.list(path).length === 0;
    return isEmpty ? 'git keeps no empty folder, but niwa.directory declares one' : undefined;
  };
  const found = new Map<string, Stat>();
  const visit = (suffix: string): void => {
    const here = key + suffix;
    const stat = machine.files.stat(machine.locate(here));
    if (!stat) cannotAdd(`${here} does not exist`);
    if (found.size >= LIMITS.resources) cannotAdd(`${key} holds too many files to copy`);
    const reason = stat.type === 'file' && !here.endsWith('/.git') ? undefined : whyNot(here);
    if (reason) {
      notes.push(`${here} was passed over: ${reason}.`);
    } else if (stat.type === 'file') {
      found.set(suffix, stat);
    } else if (stat.type === 'directory') {
      for (const { name } of machine.files.list(machine.locate(here))) {
        if (name !== FINDER_LITTER && !isIgnored?.(`${here}/${name}`)) visit(`${suffix}/${name}`);
      }
    } else if (stat.type === 'link') {
      cannotAdd(`${here} is a link`, 'Add what it points to, or declare it with niwa.link.');
    } else {
      cannotAdd(`${here} is not a regular file`, 'Add the files beside it one by one.');
    }
  };
  visit('');
  return found;
}

/** Copies each file to what follows `key` in its path, below `source`. */
export function copying(
  machine: Machine,
  key: string,
  source: string,
  found: Iterable<readonly [suffix: string, Stat]>,
): Rewrite {
  const copies: Copy[] = [];
  const declares = new Map<string, Claim<Spec>>();
  for (const [suffix, stat] of found) {
    const copyOf = machine.locate(key + suffix);
    const digest = machine.files.digest(copyOf);
    const executable = isExecutable(stat.mode);
    const mode = withExecutable(stat.mode & 0o004 ? 0o644 : 0o600, executable);
    copies.push({ to: source + suffix, content: { copyOf }, digest, mode });
    declares.set(key + suffix, { spec: { mode: stat.mode, executable }, bytes: digest });
  }
  return { forms: [], copies, declares };
}

/** The new files of a managed folder need no line, unless that folder's would give them another mode. */
function joining(
  machine: Machine,
  key: string,
  folder: ManagedFolder,
  found: ReadonlyMap<string, Stat>,
  { winners }: Declared,
): Rewrite | undefined {
  const declared = new Set(winners.map((winner) => winner.key));
  const fresh = [...found].filter(([suffix]) => !declared.has(key + suffix));
  if (fresh.length === 0 || !fresh.every(([, stat]) => modeFits(folder, stat))) return undefined;
  return copying(machine, key, inRepo(folder.source) + key.slice(folder.target.length), fresh);
}

export function fileAdder(machine: Machine): Adder {
  return {
    word: 'file',
    wellKnown: WELL_KNOWN,
    async rewrite(name, declared) {
      const key = machine.abbreviate(name.startsWith('~') ? name : path.resolve(name));
      if (key === '~' || key === '/')
        cannotAdd(`${name} is too much to add`, 'Name what is in it.');
      if (landsInRepo(machine, key)) cannotAdd(`${key} is in the config repo already`);
      const notes: string[] = [];
      const folder = folderAround(managedFolders(declared.winners), key);
      const found = filesAt(machine, key, notes, folder && (await ignoring(folder)));
      if (found.size === 0)
        cannotAdd(`${key} holds no files to add`, notes[0] ?? 'Declare it with niwa.directory.');
      const joined = folder && joining(machine, key, folder, found, declared);
      if (joined) return { ...joined, notes };

      // git keeps only the execute bit, so any other mode has to be said in the config.
      const modes = new Set([...found.values()].map(({ mode }) => mode));
      const [mode = 0o644] = modes;
      const isPrivate = modes.size === 1 && (mode & 0o004) === 0;
      const loosened = !isPrivate && [...found].find(([, stat]) => (stat.mode & 0o044) === 0);
      if (loosened) {
        cannotAdd(
          `${key}${loosened[0]} is private and other files beside it are not, which one line cannot say`,
          'Add them one by one.',
        );
      }
      const { source } = freeSource(machine, key, new Set(declared.sources));
      const fields = { source: SELF + source, ...(isPrivate && { mode: formatMode(mode) }) };
      const forms = [{ call: 'file', args: [key], fields }];
      return { ...copying(machine, key, source, found), forms, notes };
    },
  };
}

/** The file as it stands, from a source of its own. A template's values cannot be told from it. */
export function standaloneFile(
  machine: Machine,
  { key, actual, declared }: { key: string; actual: Claim<Spec>; declared?: Claim<Spec> },
  sources: readonly string[],
): Rewrite | undefined {
  const stat = machine.files.stat(machine.locate(key));
  if (stat?.type !== 'file' || actual.bytes === undefined || recipeOf(declared)) return undefined;
  const { source } = freeSource(machine, key, new Set(sources));
  const hasMode = declared?.spec.mode !== undefined || (stat.mode & 0o004) === 0;
  const fields = {
    source: SELF + source,
    ...(hasMode && { mode: formatMode(stat.mode) }),
    ...(declared?.spec.privileged && { privileged: true }),
  };
  return {
    ...copying(machine, key, source, [['', stat]]),
    forms: [{ call: 'file', args: [key], fields }],
  };
}
