import { type Dotfile, unreadable } from '@niwa/kind/importing';
import type { Machine } from '@niwa/model';
import { attempt, glance, textAt, typeAt } from '../reading.ts';
import { unplaced } from './tree.ts';

export const OWN_LIST = '.stow-local-ignore';
/** What stow passes over when there is no other list. */
const USUAL_LIST = String.raw`RCS .+,v CVS \.\#.+ \.cvsignore \.svn _darcs \.hg \.gitignore \.gitmodules .+~ \#.*\# ^/README.* ^/LICENSE.* ^/COPYING`;
const NEVER = /\/\.(stow-local-ignore|stowrc)$/;

export interface Options {
  readonly target: string;
  readonly ignore: readonly string[];
}

/** What a tree's `.stowrc` says of where its files go, and which do not. */
export function optionsOf(machine: Machine, tree: string): Options {
  const file = `${tree}/.stowrc`;
  const text = glance(machine, file).replace(/^\s*#.*/gm, '');
  const valuesOf = (flag: string): string[] =>
    Array.from(
      text.matchAll(new RegExp(`(?<!\\S)(?:${flag})[= ]\\s*(["']?)(.+?)\\1(?!\\S)`, 'g')),
      ([, , value = '']) => value,
    );
  const target = machine.abbreviate(
    valuesOf('--target|-t')
      .at(-1)
      ?.replace(/^\$\{?HOME\}?/, '~')
      .replace(/^\$\{?XDG_CONFIG_HOME\}?/, '~/.config')
      .replace(/^(?=\.\.(\/|$))/, `${tree}/`) ?? '~',
  );
  if (/^(~(\/|$)|\/)[^$]*$/.test(target)) return { target, ignore: valuesOf('--ignore') };
  throw unreadable({ file }, 'its target depends on where stow runs', 'Give it as a path from ~.');
}

export interface Ignoring {
  ignores(path: string): boolean;
  /** The patterns that cannot be read. */
  readonly odd: readonly Dotfile[];
}

/** A pattern with a slash is for whole segments of a path from the package's top; any other, for a name. */
export function ignoring(machine: Machine, folder: string, { ignore }: Options): Ignoring {
  const file = [`${folder}/${OWN_LIST}`, `${machine.paths.home}/.stow-global-ignore`].find((path) =>
    typeAt(machine, path),
  );
  const list = attempt(() => (file ? textAt(machine, file).split('\n') : USUAL_LIST.split(' ')));
  const lines = list.reason === undefined ? list.value : [];
  const odd = list.reason === undefined ? [] : [unplaced('left', file ?? folder, list.reason)];
  const compiled = (source: string, from: string, text: string, line?: number): RegExp[] => {
    const pattern = attempt(() => new RegExp(source));
    if (pattern.reason === undefined) return [pattern.value];
    const reason = 'niwa cannot read this pattern, so what it ignores is carried';
    odd.push({ ...unplaced('left', from, reason), line, text });
    return [];
  };
  const patterns = [
    NEVER,
    ...lines.flatMap((text, at) => {
      const pattern = text.replace(/(^|\s)#.*/, '').trim();
      const source = pattern.includes('/') ? `(^|/)(${pattern})(/|$)` : `/(${pattern})$`;
      return pattern === '' ? [] : compiled(source, file ?? folder, text, at + 1);
    }),
  ];
  const endings = ignore.flatMap((text) => compiled(`(${text})$`, folder, `--ignore=${text}`));
  return {
    ignores: (path) =>
      patterns.some((each) => each.test(path)) || endings.some((each) => each.test(path.slice(1))),
    odd,
  };
}
