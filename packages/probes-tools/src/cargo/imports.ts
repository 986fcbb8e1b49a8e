import {
  type Importer,
  notCarried,
  packageLine,
  parseOptions,
  requirementLine,
} from '@niwa/kind/importing';

const CALL = 'cargo.crate';

export default (): Importer => ({
  commands: {
    cargo({ args: [verb, ...args] }) {
      if (verb !== 'install') return undefined;
      const { options, words } = parseOptions(args, {
        values: { version: '--version --vers' },
        idle: '--locked -f --force -q --quiet',
      });
      if (words.length === 0) return undefined;
      return words.map((word) =>
        options.version ? packageLine(CALL, word, options.version) : requirementLine(CALL, word),
      );
    },
  },
  entries: {
    cargo: {
      read: ({ name, options }) =>
        options.source
          ? notCarried('niwa installs crates only from crates.io')
          : { lines: [requirementLine(CALL, name)] },
    },
  },
});
