import { posix } from 'node:path';
import {
  asPath,
  type Line,
  lasting,
  notCarried,
  parseOptions,
  type Translator,
} from '@niwa/kind/importing';
import { questionsOf } from '@niwa/model';

/** Folders that are there on any machine, so that `ln` puts its link inside. */
const FOLDERS =
  /^(~(\/(\.config|\.ssh|\.local(\/bin|\/share)?|bin|Desktop|Documents|Applications|Library(\/(Application Support|Fonts|LaunchAgents|Preferences))?))?|\/Applications|(\/usr\/local|\/opt\/homebrew|\uFDE0)\/bin)$/;

/** Whether the second is surely a file's path, by its likeness to the first. */
function namesAFile(from: string, to: string): boolean {
  const [a = '', b = ''] = [from, to].map((path) => posix.basename(path).replace(/^\./, ''));
  return a === b || (posix.extname(a) !== '' && posix.extname(a) === posix.extname(b));
}

/** `mkdir`, `ln -s` and `cp`, of one script. */
export function commands(): Record<string, Translator> {
  const made = new Set<string>();
  const namesAFolder = (word: string, place: string): boolean =>
    /(\/|^\.\.?)$/.test(word) || made.has(place) || FOLDERS.test(place);

  const mkdir: Translator = ({ args, asRoot, path }) => {
    if (asRoot) notCarried('niwa makes folders only as you');
    const { options, words } = parseOptions(args, {
      values: { mode: '-m --mode' },
      idle: '-p --parents -v --verbose',
    });
    const fields = options.mode === undefined ? undefined : { mode: options.mode };
    return words.flatMap((word): Line[] => {
      const target = lasting(path(word));
      made.add(target);
      return target === '~'
        ? []
        : [
            {
              topic: 'dotfiles',
              fills: target,
              form: { call: 'directory', args: [target], fields },
            },
          ];
    });
  };

  const ln: Translator = ({ args, asRoot, path }) => {
    const { options, words } = parseOptions(args, {
      switches: { symbolic: '-s --symbolic', exact: '-T --no-target-directory' },
      idle: '-f --force -F -h -n --no-dereference -i -v --verbose -w',
    });
    if (options.symbolic === undefined) notCarried('niwa makes only symbolic links');
    if (asRoot) notCarried('niwa makes links only as you');
    const last = (words.length > 1 && words.pop()) || '.';
    const place = lasting(path(last));
    const isFolder = words.length > 1 || namesAFolder(last, place);
    return words.map((word) => {
      const target =
        isFolder && options.exact === undefined ? `${place}/${posix.basename(word)}` : place;
      const whole = /^[/\0\uFDE0]/.test(word) && asPath(word).replace(/^~$/, '~/');
      const to = whole || (/^\.\.?\//.test(word) ? word : `./${word}`);
      return {
        topic: 'dotfiles',
        key: target,
        fills: target,
        form: { call: 'link', args: [target], fields: { to } },
      };
    });
  };

  const cp: Translator = ({ args, asRoot, origin, path, ownFile }) => {
    const { words } = parseOptions(args, { idle: '-f --force -v --verbose -r -R -p -a' });
    const last = words.pop();
    if (last === undefined || words.length === 0) return undefined;
    if (asRoot) notCarried('niwa.file needs `privileged` for that');
    const place = lasting(path(last));
    if (!/^~(\/|$)/.test(place)) notCarried('it copies to a path outside the home folder');
    const isFolder = words.length > 1 || namesAFolder(last, place);
    const asked = questionsOf(origin.when ?? true).map(([question]) => question);
    return words.map((word) => {
      const from = ownFile(word) ?? notCarried('what it copies is not a file of the same tree');
      if (!isFolder && !namesAFile(from, place)) notCarried(`${place} may be a file or a folder`);
      const target = isFolder ? `${place}/${posix.basename(from)}` : place;
      if (asked.some((question) => 'exists' in question && question.exists === target))
        notCarried('niwa keeps a file as declared, and cannot only create it');
      const form = { call: 'file', args: [target] };
      return { topic: 'dotfiles', key: target, fills: target, form, copying: { from, target } };
    });
  };

  return { mkdir, ln, cp };
}
