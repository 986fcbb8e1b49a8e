import { posix } from 'node:path';
import {
  asPath,
  type Line,
  lasting,
  notCarried,
  parseOptions,
  type Translator,
} from '@niwa/kind/importing';

/** Folders that are there on any machine, so that `ln` puts its link inside. */
const FOLDERS =
  /^(~(\/(\.config|\.ssh|\.local(\/bin|\/share)?|bin|Desktop|Documents|Applications|Library(\/(Application Support|Fonts|LaunchAgents|Preferences))?))?|\/Applications|(\/usr\/local|\/opt\/homebrew|\uFDE0)\/bin)$/;

/** `mkdir` and `ln -s`, of one script. */
export function commands(): Record<string, Translator> {
  const made = new Set<string>();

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
    const isFolder =
      words.length > 1 || /(\/|^\.\.?)$/.test(last) || made.has(place) || FOLDERS.test(place);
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

  return { mkdir, ln };
}
