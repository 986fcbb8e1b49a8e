import path from 'node:path';
import { FINDER_LITTER } from '@niwa/files';
import type { AddEdit, Adder, AddRewrite, Declared } from '@niwa/kind';
import {
  type Declaration,
  type FileType,
  groupBy,
  LIMITS,
  type Machine,
  NiwaError,
  type Rewrite,
  type Stat,
} from '@niwa/model';
import { readEntry } from './entry.ts';
import {
  type Exclusion,
  exclusionsOn,
  isPrivateFolder,
  isRepository,
  LOOKS_LIKE_STATE,
  looksLikeState,
  modeToDeclare,
} from './folder-members.ts';
import { undeclaredIncludes } from './includes.ts';
import {
  folderAround,
  ignoring,
  type ManagedFolder,
  managedFolders,
  modeFits,
} from './managed-folders.ts';
import { copying, fileLine, linkOrFolderLine } from './new-lines.ts';
import { ownFoldersAbove } from './shared-folders.ts';
import { inRepo } from './sources.ts';
import { landsInRepo } from './survey.ts';
import { WELL_KNOWN } from './well-known.ts';

function cannotAdd(message: string, remedy?: string): never {
  throw new NiwaError('usage', { message, remedy });
}

/** A file, by what follows the added path in its own. */
type Member = readonly [suffix: string, Stat];

/** All that is at or below a path that is being added. */
interface Holdings {
  readonly files: Member[];
  /** The links, and the folders that are private or hold nothing that is carried. No source can hold these. */
  readonly others: string[];
  /** The files in it that a line has already. */
  readonly declared: Declaration[];
  readonly notes: string[];
}

/** Why something in a folder is taken only if it is named itself. */
function needsNaming(machine: Machine, key: string, type: FileType): Exclusion | undefined {
  if (looksLikeState(machine, key, type)) return { reason: LOOKS_LIKE_STATE };
  return type === 'directory' && isRepository(machine, key)
    ? { reason: `it is a repository of its own; take it with \`niwa add git ${key}\`` }
    : undefined;
}

function holdingsAt(
  machine: Machine,
  key: string,
  { occupantAt }: Declared,
  isIgnored?: (key: string) => boolean,
): Holdings {
  const { files, locate } = machine;
  const exclusionOf = exclusionsOn(machine, occupantAt);
  const held: Holdings = { files: [], others: [], declared: [], notes: [] };
  const visit = (here: string): void => {
    const stat = files.stat(locate(here));
    if (!stat) cannotAdd(`${here} does not exist`);
    if (held.files.length >= LIMITS.resources) cannotAdd(`${key} holds too many files to copy`);
    if (stat.type === 'file') held.files.push([here.slice(key.length), stat]);
    if (stat.type === 'link') held.others.push(here);
    if (stat.type !== 'directory') return;

    const children = files.list(locate(here)).flatMap(({ name, type }) => {
      const child = `${here}/${name}`;
      if (name === FINDER_LITTER || isIgnored?.(child)) return [];
      return { child, ...(exclusionOf(child, type) ?? needsNaming(machine, child, type)) };
    });
    const isEmpty = children.every(({ owner, reason }) => reason && !owner);
    if (isEmpty || isPrivateFolder(here, stat)) held.others.push(here);
    for (const { child, owner, reason } of children) {
      if (owner?.kind === 'file') held.declared.push(owner);
      else if (reason) held.notes.push(`${child} was passed over: ${reason}.`);
      else visit(child);
    }
  };
  visit(key);
  return held;
}

function refuseUnfit(machine: Machine, key: string, { occupantAt }: Declared): void {
  if (landsInRepo(machine, key)) cannotAdd(`${key} is in the config repo already`);
  const type = machine.files.stat(machine.locate(key))?.type;
  if (type === 'link')
    cannotAdd(`${key} is a link`, 'Add what it points to, or declare it with niwa.link.');
  if (type === 'other') cannotAdd(`${key} is not a regular file`);
  const exclusion = type === 'directory' ? exclusionsOn(machine, occupantAt)(key, type) : undefined;
  if (exclusion) cannotAdd(`${key} cannot be added: ${exclusion.reason}`);
}

/** The files that one line takes, and its rewrite. A managed folder's line takes all that its `mode` fits. */
function mainLine(
  machine: Machine,
  key: string,
  { files, declared, notes }: Holdings,
  folder: ManagedFolder | undefined,
  sources: readonly string[],
): [taken: readonly Member[], Rewrite] {
  const fitting = folder ? files.filter(([, stat]) => modeFits(folder, stat)) : [];
  if (folder && fitting.length > 0) {
    const source = inRepo(folder.source) + key.slice(folder.target.length);
    return [fitting, copying(machine, key, source, fitting)];
  }
  if (declared.length > 0 && (folder || files.length === 0))
    return [[], { forms: [], declares: new Map(declared.map((each) => [each.key, each])) }];

  const byMode = groupBy(files, ([, stat]) => modeToDeclare(stat));
  const [most = []] = [byMode.get(undefined) ?? [], ...byMode.values()].sort(
    (a, b) => b.length - a.length,
  );
  if (most.length === 0)
    cannotAdd(`${key} holds no files to add`, notes[0] ?? 'Declare it with niwa.directory.');
  return [most, fileLine(machine, key, most, sources)];
}

function companionAt(machine: Machine, key: string): AddEdit[] {
  const entry = readEntry(machine, machine.locate(key));
  if (!entry) return [];
  const { stat } = entry;
  const rewrite = ({ sources }: Declared): Rewrite =>
    stat.type === 'file'
      ? fileLine(machine, key, [['', stat]], sources)
      : linkOrFolderLine(machine, key, entry);
  return [{ name: key, kind: stat.type, rewrite }];
}

/** The edits that declare the private folders above a path, outermost first. */
export function privateFolderEdits(machine: Machine, key: string): AddEdit[] {
  return ownFoldersAbove(key)
    .reverse()
    .flatMap((above) => {
      const stat = machine.files.stat(machine.locate(above));
      return stat && isPrivateFolder(above, stat) ? companionAt(machine, above) : [];
    });
}

/** The key of a path as it was typed. */
export function typedPath(machine: Machine, name: string): string {
  return machine.abbreviate(name.startsWith('~') ? name : path.resolve(name));
}

/** `named` has all the paths that the same command adds. */
async function additionOf(
  machine: Machine,
  key: string,
  declared: Declared,
  named: readonly string[],
): Promise<AddRewrite> {
  refuseUnfit(machine, key, declared);
  const folder = folderAround(managedFolders(declared.winners), key);
  const held = holdingsAt(machine, key, declared, folder && (await ignoring(folder)));
  const [taken, rewrite] = mainLine(machine, key, held, folder, declared.sources);

  const isTaken = new Set(taken);
  const companions = [
    ...held.others,
    ...held.files.flatMap((file) => (isTaken.has(file) ? [] : key + file[0])),
  ].flatMap((each) => companionAt(machine, each));
  const added = held.files.map(([suffix]) => key + suffix);
  const included = await undeclaredIncludes(
    machine,
    declared,
    [...added, ...held.declared.map((each) => each.key)],
    named,
  );
  return {
    ...rewrite,
    notes: [...held.notes, ...included],
    companions: [...privateFolderEdits(machine, key), ...companions],
  };
}

export function fileAdder(machine: Machine): Adder {
  return {
    word: 'file',
    wellKnown: WELL_KNOWN,
    edits(names) {
      const named = names.map((name) => typedPath(machine, name));
      return names.map((name) => ({
        name,
        rewrite(declared) {
          const key = typedPath(machine, name);
          if (key === '~' || key === '/')
            cannotAdd(`${name} is too much to add`, 'Name what is in it.');
          return additionOf(machine, key, declared, named);
        },
      }));
    },
  };
}
