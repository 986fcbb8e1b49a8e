import {
  type Importer,
  type Line,
  leftOptions,
  notCarried,
  splitFlags,
  type Translator,
} from '@niwa/kind/importing';

const GLOBAL = /^(-g|--global)$/;

const lineFor = (item: string): Line => ({
  topic: 'dev',
  form: { call: 'npm.global', args: [], item },
});

const npm: Translator = ({ args }) => {
  const { flags, words } = splitFlags(args);
  const [verb = '', ...names] = words;
  if (!/^(i|install)$/.test(verb) || names.length === 0 || !flags.some((flag) => GLOBAL.test(flag)))
    return undefined;
  const unclear = args.find(
    (arg, at) => /^-[^=]*$/.test(arg) && !GLOBAL.test(arg) && !/^-/.test(args[at + 1] ?? '-'),
  );
  if (unclear) notCarried(`the word after ${unclear} may be its value, and no package`);
  return [
    ...names.map((name) => lineFor(name.replace(/@latest$/, ''))),
    ...leftOptions(flags, GLOBAL),
  ];
};

export default (): Importer => ({
  commands: { npm },
  entries: { npm: { read: ({ name }) => ({ lines: [lineFor(name)] }) } },
});
