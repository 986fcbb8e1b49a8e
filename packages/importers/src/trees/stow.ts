import { posix } from 'node:path';
import { readText, usualFolderMode } from '@niwa/files';
import { type Dotfile, unreadable } from '@niwa/kind/importing';
import { below, type FolderEntry, type Machine } from '@niwa/model';
import { limiter } from './limiter.ts';

const OWN_LIST = '.stow-local-ignore';
/** What stow passes over when a package has no list of its own. */
const USUAL_LIST = String.raw`RCS .+,v CVS \.\#.+ \.cvsignore \.svn _darcs \.hg \.gitignore \.gitmodules .+~ \#.*\# ^/README.* ^/LICENSE.* ^/COPYING`;
const NEVER = /^(\.git|\.DS_Store|\.stow-local-ignore|\.stowrc)$/;
/** These say nothing of whether a folder is a package or holds packages. */
const OF_ANY_REPO =
  /^\.(git(ignore|modules|attributes|hub)?|stow.*|DS_Store|editorconfig|vscode|(git)?keep)$/;

interface Options {
  readonly target: string;
  readonly ignore: readonly string[];
}

/** What a tree's `.stowrc` says of where its files go, and which do not. */
function optionsOf({ files, abbreviate }: Machine, tree: string): Options {
  const file = `${tree}/.stowrc`;
  const text = readText(files, file)?.replace(/^\s*#.*/gm, '') ?? '';
  const valuesOf = (flag: string): string[] =>
    Array.from(
      text.matchAll(new RegExp(`(?<!\\S)(?:${flag})[= ]\\s*(["']?)(.+?)\\1(?!\\S)`, 'g')),
      ([, , value = '']) => value,
    );
  const target = abbreviate(
    valuesOf('--target|-t')
      .at(-1)
      ?.replace(/^\$\{?HOME\}?/, '~') ?? '~',
  );
  if (/^(~(\/|$)|\/)[^$]*$/.test(target)) return { target, ignore: valuesOf('--ignore') };
  throw unreadable({ file }, 'its target depends on where stow runs', 'Give it as a path from ~.');
}

/** A pattern with a slash is for whole segments of a path from the package's top; any other, for a name. */
function ignoring(
  { files }: Machine,
  folder: string,
  { ignore }: Options,
): (path: string) => boolean {
  const file = `${folder}/${OWN_LIST}`;
  const lines = readText(files, file)?.split('\n') ?? USUAL_LIST.split(' ');
  const patterns = [...lines, ...ignore.map((ending) => `.*(${ending})`)].flatMap((line, at) => {
    const pattern = line.replace(/(^|\s)#.*/, '').trim();
    try {
      if (pattern === '') return [];
      return new RegExp(pattern.includes('/') ? `(^|/)(${pattern})(/|$)` : `/(${pattern})$`);
    } catch {
      throw unreadable(
        { file, line: at + 1 },
        'niwa cannot read this pattern',
        'Make it plainer, or take it out.',
      );
    }
  });
  return (path) => patterns.some((pattern) => pattern.test(path));
}

function readPackage(
  machine: Machine,
  root: string,
  options: Options,
  count: (depth: number) => void,
): Dotfile[] {
  const { files } = machine;
  const isIgnored = ignoring(machine, root, options);
  const visit = (inside: string, depth: number): Dotfile[] =>
    files.list(root + inside).flatMap(({ name, type }): Dotfile | Dotfile[] => {
      count(depth);
      const path = `${inside}/${name}`;
      if (NEVER.test(name) || isIgnored(path)) return [];
      const place = {
        from: root + path,
        target: `${options.target}${path.replaceAll('/dot-', '/.')}`,
      };
      const mode = files.stat(place.from)?.mode ?? 0;
      const mask = mode & 0o044 ? 0o755 : 0o700;
      if (type === 'file') return { ...place, type, mode: mask & (mode & 0o100 ? 0o777 : 0o666) };
      if (type === 'directory') {
        const isSecretive = usualFolderMode(machine, place.target) === 0o700;
        return [{ ...place, type, mode: isSecretive ? 0o700 : mask }, ...visit(path, depth + 1)];
      }
      if (type === 'other')
        return { ...place, type: 'left', reason: 'it is neither a file nor a folder' };
      const to = files.readLink(place.from);
      const stays =
        to.startsWith('/') || below(root, posix.resolve(root + inside, to)) !== undefined;
      return stays
        ? { ...place, type, to: to.startsWith('/') ? to : to.replace(/(?<=^|\/)dot-/g, '.') }
        : { ...place, type: 'left', reason: 'it is a link that leads out of its package' };
    });
  return visit('', 0);
}

const isDotfile = ({ name }: FolderEntry): boolean =>
  /^(\.|dot-)/.test(name) && !OF_ANY_REPO.test(name);

/** Whether some folder at its top has dotfiles at its own. */
export function holdsPackages({ files }: Machine, tree: string): boolean {
  return files
    .list(tree)
    .some(
      ({ name, type }) =>
        type === 'directory' &&
        !/^(\.|dot-)/.test(name) &&
        files.list(`${tree}/${name}`).some(isDotfile),
    );
}

/** A folder of packages, or one package: that has dotfiles or `Library` at its top. */
export function readStow(machine: Machine, tree: string): Dotfile[] {
  const entries = machine.files.list(tree).filter(({ name }) => !OF_ANY_REPO.test(name));
  const [options, count] = [optionsOf(machine, tree), limiter(tree)];
  // This one is stowed with `stow .`, each folder keeping its name.
  const mirrorsTarget = options.target === '~/.config';
  const mirrorsHome = entries.some((entry) => isDotfile(entry) || entry.name === 'Library');
  if (mirrorsTarget || (mirrorsHome && !holdsPackages(machine, tree)))
    return readPackage(machine, tree, options, count);
  return entries.flatMap((entry): Dotfile | Dotfile[] => {
    const from = `${tree}/${entry.name}`;
    if (entry.type === 'directory' && !isDotfile(entry))
      return readPackage(machine, from, options, count);
    if (/^(README|LICENSE|COPYING)/.test(entry.name)) return [];
    return {
      from,
      target: '~',
      type: 'left',
      reason: 'it is in no package; a Brewfile or a script is imported by its own name',
    };
  });
}
