import { asPath, lasting, parseOptions, type Translator } from '@niwa/kind/importing';
import { GIT } from './spec.ts';

/** `git clone` */
export const clone: Translator = ({ args: [verb, ...args], asRoot, path }) => {
  if (verb !== 'clone' || asRoot) return undefined;
  const { options, words } = parseOptions(args, {
    values: { ref: '-b --branch' },
    idle: '-q --quiet -v --verbose --progress --depth= --filter= --single-branch --recursive --recurse-submodules --shallow-submodules -j= --jobs=',
  });
  const [address, folder] = words;
  if (address === undefined) return undefined;
  const target = lasting(
    path(folder ?? address.replace(/\/*(\.git)?\/*$/, '').replace(/^.*[/:]/s, '')),
  );
  const { ref } = options;
  const fields = { url: address.startsWith('\0') ? asPath(address) : address, ...(ref && { ref }) };
  const caveat = ref && 'it stays at the commit that `niwa update` pins';
  return [
    {
      topic: 'dotfiles',
      key: target,
      fills: target,
      caveat,
      form: { call: GIT, args: [target], fields },
    },
  ];
};
