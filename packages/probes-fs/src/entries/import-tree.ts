import { basename } from 'node:path';
import {
  bytesOf,
  FINDER_LITTER,
  isLitter,
  litterReason,
  sha256,
  usualFolderMode,
} from '@niwa/files';
import { type Dotfile, type Finding, findingAt, type Shelf } from '@niwa/kind/importing';
import {
  ABSENT,
  type Content,
  type Copy,
  type Dict,
  type Form,
  groupBy,
  isFileCopy,
  type Machine,
  parentOf,
  problemOf,
  sameCondition,
} from '@niwa/model';
import { spelt } from './import-template.ts';
import { ownFoldersAbove } from './shared-folders.ts';

/** A file or a template, with what the repo would hold of it. */
type Held = Extract<Dotfile, { type: 'file' | 'template' }> & {
  readonly content: Content;
  readonly digest: string;
  readonly values?: Dict;
};
type Entry = Held | Exclude<Dotfile, { type: 'file' | 'template' }>;

/** The folders above a target that one line could stand for. Many programs install into `~/.local`. */
function foldersAbove(target: string): string[] {
  return ownFoldersAbove(target).filter((folder) => !/^~\/\.local\/\w+$/.test(folder));
}

/** git keeps only the execute bit, so any other mode has to be said. */
const isUsual = (mode: number): boolean => mode === 0o644 || mode === 0o755;
const isHeld = (entry: Entry): entry is Held => 'digest' in entry;

function valueObjection(shelf: Shelf, target: string, values: Dict = {}): string | undefined {
  const [name] =
    Object.entries(values).find(
      ([key, value]) => typeof value === 'string' && shelf.objection(`${key} = ${value}`, target),
    ) ?? [];
  return name && `its value "${name}" looks like a credential; \`niwa add secret\` can hold that`;
}

/** A setup that gives a file another name on the way, such as `~/.git`, means it. Nobody means the Finder's file. */
function litterIn({ type, from, target }: Dotfile): string | undefined {
  if (type === 'left' || type === 'removed') return undefined;
  const name = basename(target);
  return name === basename(from) || name === FINDER_LITTER ? litterReason(name) : undefined;
}

function entryOf({ files }: Machine, shelf: Shelf, dotfile: Dotfile): Entry {
  const litter = litterIn(dotfile);
  if (litter) return { ...dotfile, type: 'needless', reason: litter };
  if (dotfile.type !== 'file' && dotfile.type !== 'template') return dotfile;
  const { text, values } = dotfile.type === 'template' ? spelt(dotfile.parts) : {};
  const held = (dotfile.type === 'file' ? dotfile.content : text) ?? { copyOf: dotfile.from };
  try {
    const reason =
      shelf.objection(held, dotfile.target) ?? valueObjection(shelf, dotfile.target, values);
    if (reason) return { ...dotfile, type: 'left', reason };
    const isCopy = isFileCopy(held);
    const digest = isCopy ? files.digest(held.copyOf) : sha256(held);
    return { ...dotfile, content: isCopy ? held : bytesOf(files, held), digest, values };
  } catch (error) {
    return { ...dotfile, type: 'left', reason: `it cannot be read: ${problemOf(error).message}` };
  }
}

/** A line for another machine is not declared on this one, so an earlier import shows only by its copies. */
function earlierSource(
  { files, paths }: Machine,
  shelf: Shelf,
  target: string,
  members: readonly Held[],
): string | undefined {
  if ((members[0]?.when ?? true) === true) return undefined;
  const [, stem, count = 0] = /^(.*)-(\d+)$/s.exec(shelf.sourceFor(target).source) ?? [];
  const holds = (source: string): boolean =>
    members.every((each) => {
      const path = `${paths.config}/${source}${each.target.slice(target.length)}`;
      return files.stat(path)?.type === 'file' && files.digest(path) === each.digest;
    });
  return Array.from({ length: Math.min(Number(count), 9) }, (_, at) =>
    at === 0 ? `${stem}` : `${stem}-${at + 1}`,
  ).find(holds);
}

/** The folders that one line can stand for. */
function wholeFolders(machine: Machine, entries: readonly Entry[], shelf: Shelf): Set<string> {
  const inside = groupBy(
    entries
      .filter(({ type }) => type !== 'directory' && type !== 'needless')
      .flatMap((entry) => foldersAbove(entry.target).map((folder) => ({ folder, entry }))),
    ({ folder }) => folder,
  );
  const isWhole = (folder: string, members: readonly Entry[]): boolean =>
    members.length > 1 &&
    members.every(
      (each): each is Held =>
        each.type === 'file' &&
        isUsual(each.mode) &&
        !each.caveat &&
        !each.target.slice(folder.length).split('/').some(isLitter) &&
        sameCondition(each.when, members[0]?.when),
    ) &&
    (shelf.sourceFor(folder).usual || earlierSource(machine, shelf, folder, members) !== undefined);
  return new Set(
    [...inside].flatMap(([folder, members]) =>
      isWhole(
        folder,
        members.map(({ entry }) => entry),
      )
        ? folder
        : [],
    ),
  );
}

function copied(
  machine: Machine,
  shelf: Shelf,
  target: string,
  members: readonly Held[],
): Finding[] {
  const [first] = members;
  if (!first) return [];
  const source = earlierSource(machine, shelf, target, members) ?? shelf.sourceFor(target).source;
  shelf.take(source);
  const copies = members.map(
    ({ content, digest, mode, ...each }): Copy => ({
      to: source + each.target.slice(target.length),
      content,
      digest,
      mode: mode | 0o200,
    }),
  );
  const path = `@self/${source}`;
  const fields = {
    ...(first.values ? { template: path, values: first.values } : { source: path }),
    ...(!isUsual(first.mode) && { mode: first.mode.toString(8) }),
  };
  return [{ ...findingAt(machine, first), copies, form: { call: 'file', args: [target], fields } }];
}

function formOf(machine: Machine, entry: Entry, filled: ReadonlySet<string>): Form | undefined {
  const args = [entry.target];
  if (entry.type === 'removed') return { call: 'file', args: [...args, ABSENT] };
  if (entry.type === 'link') {
    const to = /^(~?\/|\.\.?\/)/.test(entry.to) ? entry.to : `./${entry.to}`;
    const fields = { to: to.startsWith('/') ? machine.abbreviate(to).replace(/^~$/, '~/') : to };
    return { call: 'link', args, fields };
  }
  if (entry.type !== 'directory') return undefined;
  if (entry.mode !== usualFolderMode(machine, entry.target))
    return { call: 'directory', args, fields: { mode: entry.mode.toString(8) } };
  return filled.has(entry.target) ? undefined : { call: 'directory', args };
}

/** The files, folders and links of a tree, and whatever in it is not carried. */
export function findingsOf(machine: Machine, tree: readonly Dotfile[], shelf: Shelf): Finding[] {
  const entries = tree.map((each) => entryOf(machine, shelf, each));
  const filled = new Set(
    entries.flatMap(({ type, target }) =>
      /left|needless|removed/.test(type) ? [] : parentOf(target),
    ),
  );
  const whole = wholeFolders(machine, entries, shelf);
  const folderOf = (entry: Entry): string | undefined =>
    isHeld(entry) ? foldersAbove(entry.target).findLast((each) => whole.has(each)) : undefined;

  return Array.from(groupBy(entries, (entry) => folderOf(entry) ?? entry)).flatMap(
    ([line, members]): Finding | Finding[] => {
      if (typeof line === 'string') return copied(machine, shelf, line, members.filter(isHeld));
      if (isHeld(line)) return copied(machine, shelf, line.target, [line]);
      const finding = findingAt(machine, line);
      if (line.type === 'left') return { ...finding, reason: line.reason };
      if (line.type === 'needless') return { ...finding, needless: line.reason };
      const form = formOf(machine, line, filled);
      return form || line.caveat ? { ...finding, form, early: line.type === 'directory' } : [];
    },
  );
}
