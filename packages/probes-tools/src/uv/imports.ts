import {
  type Importer,
  type Line,
  notCarried,
  parseOptions,
  requirementLine,
} from '@niwa/kind/importing';

const lineFor = (word: string): Line => requirementLine('uv.tool', word);

export default (): Importer => ({
  commands: {
    uv: ({ args: [group, verb, ...args] }) =>
      group === 'tool' && verb === 'install'
        ? parseOptions(args, { idle: '-q --quiet --force -U --upgrade' }).words.map(lineFor)
        : undefined,
  },
  entries: {
    uv: {
      read({ name, options }) {
        const [option] = Object.keys(options);
        return option
          ? notCarried(`no line can say its option ${option}`)
          : { lines: [lineFor(name)] };
      },
    },
  },
});
