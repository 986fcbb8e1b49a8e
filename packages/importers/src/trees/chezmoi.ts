import { readText } from '@niwa/files';
import type { Dotfile } from '@niwa/kind/importing';
import type { Machine } from '@niwa/model';
import picomatch from 'picomatch';
import { limiter } from './limiter.ts';

/** A name's attributes, in the order in which chezmoi reads them. `literal_` ends them early. */
const FOLDER_PREFIXES = ['remove', 'external', 'exact', 'private', 'readonly'];
const FILE_PREFIXES = ['encrypted', 'private', 'readonly', 'empty', 'executable'];
const FILE_TYPES = /^(create|modify|remove|run|symlink)_/;

const NOT_CARRIED: Readonly<Record<string, string>> = {
  run: 'it is a script; niwa.run or niwa.once can run it',
  modify: 'it is a script that edits a file',
  template: 'it is a template; niwa.render or Luau itself can stand in',
  encrypted: 'it is encrypted; `niwa add secret` can hold its secrets',
  create: 'niwa keeps a file as declared, and cannot only create it',
  remove: 'niwa removes only what it has made',
  external: "it is an archive of chezmoi's; niwa.use or niwa.github_release may stand in",
};
const SILENT = /^\.chezmoi(ignore(\.tmpl)?|root|version)$/;

/** A name such as `run_tests.sh` could be in any repository, so it counts only where nothing speaks for stow. */
export function isChezmoiTree({ files }: Machine, tree: string, mayBeStow: boolean): boolean {
  const sign = mayBeStow
    ? /^(\.chezmoi|([a-z]+_)*dot_)/
    : /^(\.chezmoi|(dot|private|executable|symlink|exact|readonly|empty|encrypted|run)_)/;
  return files.list(tree).some(({ name }) => sign.test(name));
}

function attributesOf(source: string, isFolder: boolean): { name: string; has: Set<string> } {
  const has = new Set<string>();
  let name = source;
  const strip = (prefix: string): void => {
    if (name.startsWith(`${prefix}_`) && has.add(prefix)) name = name.slice(prefix.length + 1);
  };
  if (!isFolder) strip(FILE_TYPES.exec(name)?.[1] ?? 'create');
  if (!has.has('symlink'))
    for (const prefix of isFolder ? FOLDER_PREFIXES : FILE_PREFIXES) strip(prefix);
  name = name.replace(/^(dot|literal)_/, (prefix) => (prefix === 'dot_' ? '.' : ''));
  if (isFolder) return { name, has };
  if (name.endsWith('.tmpl')) has.add('template');
  return { name: name.replace(/\.literal$|(\.literal)?\.tmpl$/, ''), has };
}

interface Rule {
  readonly matches: (target: string) => boolean;
  readonly excepts: boolean;
  /** It stands inside a template's action, so it holds on some machines. */
  readonly conditional: boolean;
}

/** The file is a template. Lines that are no more than patterns can still be read. */
function rulesIn(text: string, folder: string): Rule[] {
  let depth = 0;
  const lines = text.replace(/\{\{-?\s*\/\*(.*?\*\/\s*-?\}\}|.*)/gs, '').split('\n');
  return lines.flatMap((line) => {
    const opened = line.match(/\{\{-?\s*(if|range|with)\b/g)?.length ?? 0;
    const conditional = depth + opened > 0;
    depth += opened - (line.match(/\{\{-?\s*end\b/g)?.length ?? 0);
    const pattern = line
      .replace(/\{\{-?\s*(if|range|with|else|end)[^}]*\}\}|(^|\s)#.*/g, '')
      .trim();
    const glob = pattern
      .replace(/^!/, '')
      .replace(/\{\{[^}]*\}\}/g, '*')
      .replace(/^\/+|\/+$/g, '');
    if (glob === '' || glob.length > 1000) return [];
    const isMatch = picomatch(glob, { dot: true, noextglob: true, nonegate: true });
    return {
      matches: (target) => isMatch(target.slice(folder.length + 1)),
      excepts: pattern.startsWith('!'),
      conditional: conditional || pattern.includes('{{'),
    };
  });
}

/** The targets that chezmoi would make, with the modes that it gives under the usual umask. */
export function readChezmoi({ files }: Machine, tree: string): Dotfile[] {
  const root = [tree, readText(files, `${tree}/.chezmoiroot`)?.trim()].filter(Boolean).join('/');
  const count = limiter(tree);

  const visit = (
    folder: string,
    above: string,
    inherited: readonly Rule[],
    depth: number,
  ): Dotfile[] => {
    const own = ['', '.tmpl'].flatMap((ending) =>
      rulesIn(readText(files, `${folder}/.chezmoiignore${ending}`) ?? '', above),
    );
    const rules = [...inherited, ...own];
    return files.list(folder).flatMap(({ name: source }): Dotfile | Dotfile[] => {
      count(depth);
      const from = `${folder}/${source}`;
      const stat = files.follow(from);
      const { name, has } = attributesOf(source, stat?.type === 'directory');
      const place = { from, target: `${above}/${name}` };
      const left = (reason: string): Dotfile => ({ ...place, type: 'left', reason });
      if (source.startsWith('.')) {
        return source.startsWith('.chezmoi') && !SILENT.test(source)
          ? left("it is one of chezmoi's own scripts, templates or settings")
          : [];
      }
      const matching = rules.filter(({ matches }) => matches(place.target));
      const ignoring = matching.some(({ excepts, conditional }) => excepts && !conditional)
        ? []
        : matching.filter(({ excepts }) => !excepts);
      if (ignoring.length > 0) {
        const always =
          ignoring.some(({ conditional }) => !conditional) && ignoring.length === matching.length;
        return always ? [] : left('a template in .chezmoiignore decides whether it is used');
      }
      const obstacle = Object.keys(NOT_CARRIED).find((attribute) => has.has(attribute));
      if (obstacle) return left(NOT_CARRIED[obstacle] ?? obstacle);
      if (stat?.type !== 'file' && stat?.type !== 'directory')
        return left('it is neither a file nor a folder');

      const mask = has.has('private') ? 0o700 : 0o755;
      if (stat.type === 'directory') {
        return [
          { ...place, type: 'directory', mode: mask },
          ...(has.has('exact')
            ? [left('it is carried, but niwa leaves other files in it alone')]
            : []),
          ...(has.has('readonly')
            ? [left('it is carried, but stays writable, so that niwa can fill it')]
            : []),
          ...visit(from, place.target, rules, depth + 1),
        ];
      }
      const text = stat.size < 4096 ? readText(files, from)?.trim() : undefined;
      if (text === '' && !has.has('empty')) return [];
      if (has.has('symlink'))
        return text ? { ...place, type: 'link', to: text } : left('it is too long for a link');
      const mode =
        (has.has('executable') ? 0o777 : 0o666) & mask & (has.has('readonly') ? 0o555 : 0o777);
      return { ...place, type: 'file', mode };
    });
  };
  return visit(root, '~', [], 0);
}
