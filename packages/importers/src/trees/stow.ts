import { posix } from 'node:path';
import { below, type Machine, readText } from '@niwa/model';
import { unreadable } from '../finding.ts';
import { type Dotfile, limiter } from './dotfile.ts';

const OWN_LIST = '.stow-local-ignore';
/** What stow passes over when a package has no list of its own. */
const USUAL_LIST = String.raw`RCS .+,v CVS \.\#.+ \.cvsignore \.svn _darcs \.hg \.gitignore \.gitmodules .+~ \#.*\# ^/README.* ^/LICENSE.* ^/COPYING`;
const NEVER = /^(\.git|\.DS_Store|\.stow-local-ignore|\.stowrc)$/;
/** These say nothing of whether a folder is a package or holds packages. */
const OF_ANY_REPO = /^\.(git(ignore|modules|attributes|hub)?|stow.*|DS_Store|editorconfig|vscode)$/;

/** A pattern with a slash is for whole segments of a path from the package's top; any other, for a name. */
function ignoring({ files }: Machine, folder: string): (path: string) => boolean {
  const file = `${folder}/${OWN_LIST}`;
  const lines = readText(files, file)?.split('\n') ?? USUAL_LIST.split(' ');
  const patterns = lines.flatMap((line, at) => {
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

function readPackage(machine: Machine, root: string, count: (depth: number) => void): Dotfile[] {
  const { files } = machine;
  const isIgnored = ignoring(machine, root);
  const visit = (inside: string, depth: number): Dotfile[] =>
    files.list(root + inside).flatMap(({ name, type }): Dotfile | Dotfile[] => {
      count(depth);
      const path = `${inside}/${name}`;
      if (NEVER.test(name) || isIgnored(path)) return [];
      const place = { from: root + path, target: `~${path.replaceAll('/dot-', '/.')}` };
      const mode = files.stat(place.from)?.mode ?? 0;
      const mask = mode & 0o044 ? 0o755 : 0o700;
      if (type === 'file') return { ...place, type, mode: mask & (mode & 0o100 ? 0o777 : 0o666) };
      if (type === 'directory') {
        const isSecretive = /^~\/\.(ssh|gnupg)$/.test(place.target);
        return [{ ...place, type, mode: isSecretive ? 0o700 : mask }, ...visit(path, depth + 1)];
      }
      if (type === 'other')
        return { ...place, type: 'left', reason: 'it is neither a file nor a folder' };
      const to = files.readLink(place.from);
      const stays =
        to.startsWith('/') || below(root, posix.resolve(root + inside, to)) !== undefined;
      return stays
        ? { ...place, type, to: to.replace(/(?<=^|\/)dot-/g, '.') }
        : { ...place, type: 'left', reason: 'it is a link that leads out of its package' };
    });
  return visit('', 0);
}

/** A folder of packages, or one package: that has dotfiles at its top. */
export function readStow(machine: Machine, tree: string): Dotfile[] {
  const entries = machine.files.list(tree).filter(({ name }) => !OF_ANY_REPO.test(name));
  const count = limiter(tree);
  if (entries.some(({ name }) => /^(\.|dot-)/.test(name))) return readPackage(machine, tree, count);
  return entries.flatMap(({ name, type }): Dotfile | Dotfile[] => {
    const from = `${tree}/${name}`;
    if (type === 'directory') return readPackage(machine, from, count);
    if (/^(README|LICENSE|COPYING)/.test(name)) return [];
    return {
      from,
      target: '~',
      type: 'left',
      reason: 'it is in no package; a Brewfile or a script is imported by its own name',
    };
  });
}
