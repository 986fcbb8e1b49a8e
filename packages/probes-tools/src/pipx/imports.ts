import { type Importer, parseOptions, requirementLine } from '@niwa/kind/importing';

export default (): Importer => ({
  commands: {
    pipx: ({ args: [verb, ...args] }) =>
      verb === 'install'
        ? parseOptions(args, { idle: '-q --quiet -f --force' }).words.map((word) =>
            requirementLine('pipx.app', word),
          )
        : undefined,
  },
});
