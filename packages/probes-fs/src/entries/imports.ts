import { usualFolderMode } from '@niwa/files';
import type { Dotfile, Finding, Importer, Shelf } from '@niwa/kind/importing';
import { type Copy, groupBy, type Machine, parentOf, sameCondition } from '@niwa/model';
import { commands } from './import-commands.ts';

/** Folders that many programs share, and that no one line should stand for. */
const SHARED = /^~(\/(\.config|\.local(\/\w+)?|Library(\/[^/]+)?))?$/;

function* foldersAbove(target: string): Generator<string> {
  for (
    let folder = parentOf(target);
    !SHARED.test(folder) && folder !== '/';
    folder = parentOf(folder)
  )
    yield folder;
}

/** git keeps only the execute bit, so any other mode has to be said. */
const isUsual = (mode: number): boolean => mode === 0o644 || mode === 0o755;

/** For each file, the outermost folder that one line can stand for, if there is one. */
function wholeFolders(dotfiles: readonly Dotfile[], shelf: Shelf): (file: Dotfile) => string {
  const plain = new Map<string, number>();
  const firstIn = new Map<string, Dotfile>();
  for (const each of dotfiles.filter(({ type }) => type !== 'directory')) {
    for (const folder of foldersAbove(each.target)) {
      if (!firstIn.has(folder)) firstIn.set(folder, each);
      const fits =
        each.type === 'file' &&
        isUsual(each.mode) &&
        sameCondition(each.when, firstIn.get(folder)?.when);
      plain.set(folder, (plain.get(folder) ?? 0) + (fits ? 1 : Number.NaN));
    }
  }
  const whole = new Set(
    [...plain].flatMap(([folder, count]) =>
      count > 1 && shelf.sourceFor(folder).usual ? folder : [],
    ),
  );
  return ({ target }) =>
    [...foldersAbove(target)].findLast((folder) => whole.has(folder)) ?? target;
}

function findingsOf(machine: Machine, tree: readonly Dotfile[], shelf: Shelf): Finding[] {
  const { files, abbreviate } = machine;
  const dotfiles = tree.map((each): Dotfile => {
    if (each.target.endsWith('/.DS_Store'))
      return { ...each, type: 'left', reason: "it is the Finder's own" };
    const reason = each.type === 'file' ? shelf.objection(each.from, each.target) : undefined;
    return reason ? { ...each, type: 'left', reason } : each;
  });
  const filled = new Set(
    dotfiles.flatMap(({ type, target }) => (type === 'left' ? [] : parentOf(target))),
  );
  const lineOf = wholeFolders(dotfiles, shelf);

  const lines = groupBy(dotfiles, (each) => (each.type === 'file' ? lineOf(each) : each));
  return Array.from(lines).flatMap(([line, members]): Finding | Finding[] => {
    const [first] = members;
    if (!first) return [];
    const target = typeof line === 'string' ? line : first.target;
    const origin = { file: abbreviate(first.from), topic: 'dotfiles', when: first.when } as const;
    if (first.type === 'left') return { ...origin, reason: first.reason };
    if (first.type === 'link') {
      const to = /^(\/|\.\.?\/)/.test(first.to) ? first.to : `./${first.to}`;
      const fields = { to: to.startsWith('/') ? abbreviate(to).replace(/^~$/, '~/') : to };
      return { ...origin, form: { call: 'link', args: [target], fields } };
    }
    const mode = { mode: first.mode.toString(8) };
    if (first.type === 'directory') {
      const usual = first.mode === usualFolderMode(machine, target);
      if (usual && filled.has(target)) return [];
      return {
        ...origin,
        early: true,
        form: { call: 'directory', args: [target], fields: usual ? undefined : mode },
      };
    }
    const { source } = shelf.sourceFor(target);
    shelf.take(source);
    const copies = members.map(
      (each): Copy => ({
        to: source + each.target.slice(target.length),
        content: { copyOf: each.from },
        digest: files.digest(each.from),
        mode: 'mode' in each ? each.mode | 0o200 : 0o644,
      }),
    );
    const fields = { source: `@self/${source}`, ...(!isUsual(first.mode) && mode) };
    return { ...origin, copies, form: { call: 'file', args: [target], fields } };
  });
}

export default (): Importer => ({ commands: commands(), dotfiles: findingsOf });
