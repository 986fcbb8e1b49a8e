import { posix } from 'node:path';
import { type Dotfile, notCarried, type Placed } from '@niwa/kind/importing';
import {
  below,
  type Dict,
  isDict,
  isList,
  LIMITS,
  type Machine,
  textField,
  type Value,
} from '@niwa/model';
import picomatch from 'picomatch';
import type { Mirror } from './mirror.ts';

const XDG: Readonly<Record<string, string>> = {
  HOME: '~',
  XDG_CONFIG_HOME: '~/.config',
  XDG_DATA_HOME: '~/.local/share',
  XDG_STATE_HOME: '~/.local/state',
  XDG_CACHE_HOME: '~/.cache',
};

/** A path of dotbot's, with the variables that have a usual value filled in. */
function expanded(path: string): string {
  const whole = path.replace(
    /^\$\{?(\w+)\}?/,
    (word, name) => (Object.hasOwn(XDG, name) && XDG[name]) || word,
  );
  return whole.includes('$') ? notCarried('its path depends on a variable') : whole;
}

export function targetOf(path: string): string {
  const target = expanded(path).replace(/(?<=.)\/+$/, '');
  return /^(~(\/|$)|\/)/.test(target) ? target : notCarried('its path is not from ~ or /');
}

/** As Python matches: a wildcard passes over dotfiles, and `**` gives files alone. */
function globbed(
  { files }: Machine,
  repo: string,
  glob: string,
  exclude: readonly Value[],
): string[] {
  const matcher = (pattern: string): ((path: string) => boolean) =>
    picomatch(posix.normalize(pattern).replace(/\/$/, ''), {
      nobrace: true,
      noextglob: true,
      nonegate: true,
    });
  const [isMatch, excluded] = [matcher(glob), exclude.map((each) => matcher(String(each)))];
  const isDeep = glob.includes('**');
  const depth = isDeep ? LIMITS.nesting : glob.split('/').length;
  const visit = (folder: string): string[] =>
    files.list(`${repo}/${folder}`).flatMap(({ name, type }) => {
      const path = posix.join(folder, name);
      if (name === '.git') return [];
      if (type !== 'directory') return path;
      return [...(isDeep ? [] : [path]), ...(path.split('/').length < depth ? visit(path) : [])];
    });
  return visit(stemOf(glob)).filter((path) => isMatch(path) && !excluded.some((is) => is(path)));
}

/** The folder above a glob's first wildcard, with its slash. */
const stemOf = (glob: string): string => glob.replace(/[^/]*[?*[].*/s, '');

/** What one entry of a `link` directive would show at its target. */
export function linked(
  machine: Machine,
  repo: string,
  mirror: Mirror,
  place: Placed,
  options: Dict,
): Dotfile[] {
  const target = targetOf(place.target);
  const given = textField(options, 'path') ?? posix.basename(target).replace(/^\./, '');
  const path = posix.normalize(expanded(given)).replace(/(?<=.)\/$/, '');
  const whole = /^~(\/|$)/.test(path) ? machine.locate(path) : posix.resolve(repo, path);
  const inside = below(repo, whole);
  const isGlob = options.glob === true && /[?*[]/.test(path);
  if (!inside && isGlob) notCarried('its pattern is for files outside the repository');
  if (inside === undefined) return [{ ...place, target, type: 'link', to: whole }];
  if (inside === '') {
    const caveat = "it is carried, and leads to dotbot's repository, so keep that";
    return machine.locate(target) === repo
      ? []
      : [{ ...place, target, type: 'link', to: repo, caveat }];
  }

  const exclude = isList(options.exclude) ? options.exclude : [];
  // The YAML library takes a bare dot for a number, and Python does not.
  const prefix = Number.isNaN(options.prefix) ? '.' : (textField(options, 'prefix') ?? '');
  const pairs = isGlob
    ? globbed(machine, repo, inside, exclude).map((each) => [
        each,
        `${target}/${prefix}${each.slice(stemOf(inside).length)}`,
      ])
    : [[inside, target]];
  if (pairs.length === 0) notCarried('its pattern matches nothing');
  return pairs
    .flatMap(([source, to = target]) => mirror(`${repo}/${source}`, to))
    .map((each) => ({ ...each, when: place.when }));
}

/** An entry's own options, over the defaults. A bare value is its path. */
export function optionsOf(defaults: Value | undefined, entry: Value | undefined): Dict {
  const own = isDict(entry) ? entry : typeof entry === 'string' ? { path: entry } : {};
  return { ...(isDict(defaults) && defaults), ...own };
}
