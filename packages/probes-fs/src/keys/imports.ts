import { type Importer, notCarried, parseOptions, type Translator } from '@niwa/kind/importing';
import { ABSENT } from '@niwa/model';
import { asGitValue, foldGitName } from './git-names.ts';

const git: Translator = ({ args: [verb, ...args], asRoot, path }) => {
  if (verb !== 'config') return undefined;
  // A value may start with a dash, and git reads no option after the name.
  const named = args.findIndex(
    (arg, at) => /^\w.*\./s.test(arg) && !/^(-f|--file)$/.test(args[at - 1] ?? ''),
  );
  const [name = '', value, pattern] = args.slice(named);
  if (named < 0) return undefined;
  const { options, words } = parseOptions(args.slice(0, named), {
    switches: { global: '--global', unset: '--unset --unset-all', add: '--add --append' },
    values: { file: '-f --file' },
    idle: '--replace-all --all',
  });
  const isUnset = options.unset !== undefined || words[0] === 'unset';
  if (words.some((word) => !/^(un)?set$/.test(word)) || (value === undefined && !isUnset))
    return undefined;
  if (asRoot) notCarried("with sudo, that may change root's own config");
  if ((options.global ?? options.file) === undefined)
    notCarried("it changes one repository's config");
  if (options.add !== undefined || (isUnset ? value : pattern) !== undefined)
    notCarried('it changes one value of a list that the script does not give');
  const file = options.file === undefined ? undefined : path(options.file);
  const fields = { [name]: value === undefined ? ABSENT : asGitValue(value) };
  const form = {
    call: 'gitconfig',
    args: [],
    fields,
    shared: true,
    ...(file && { options: { file } }),
  };
  return [{ topic: 'dotfiles', key: `git config ${file} ${foldGitName(name)}`, form }];
};

export default (): Importer => ({ commands: { git } });
