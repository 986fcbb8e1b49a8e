import {
  type Importer,
  type Line,
  notCarried,
  requirementLine,
  splitFlags,
  type Translator,
  without,
} from '@niwa/kind/importing';

const GLOBAL = /^(-g|--global)$/;

const IDLE = /^(-g|--global|-s|--silent|--quiet|--no-fund|--no-audit)$/;

const lineFor = (word: string): Line => requirementLine('npm.global', word);

const npm: Translator = ({ args }) => {
  const { flags, words } = splitFlags(args);
  const [verb = '', ...names] = words;
  if (!/^(i|install)$/.test(verb) || names.length === 0 || !flags.some((flag) => GLOBAL.test(flag)))
    return undefined;
  const unclear = args.find(
    (arg, at) => /^-[^=]*$/.test(arg) && !IDLE.test(arg) && !/^-/.test(args[at + 1] ?? '-'),
  );
  if (unclear) notCarried(`the word after ${unclear} may be its value, and no package`);
  return without(
    names.map(lineFor),
    flags.filter((flag) => !IDLE.test(flag)),
  );
};

export default (): Importer => ({
  commands: { npm },
  entries: { npm: { read: ({ name }) => ({ lines: [lineFor(name)] }) } },
});
