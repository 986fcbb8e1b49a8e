import {
  type Importer,
  type Line,
  notCarried,
  parseOptions,
  requirementLine,
} from '@niwa/kind/importing';

const lineFor = (word: string): Line => requirementLine('go.tool', word);

export default (): Importer => ({
  commands: {
    go({ args: [verb, ...args] }) {
      if (verb !== 'install') return undefined;
      const { words } = parseOptions(args, { idle: '-v' });
      return words.length > 0 && words.every((word) => word.includes('@'))
        ? words.map(lineFor)
        : notCarried('with no @version, it builds from the module that it is run in');
    },
  },
  entries: { go: { read: ({ name }) => ({ lines: [lineFor(name)] }) } },
});
