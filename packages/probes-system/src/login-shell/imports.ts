import { type Importer, notCarried, parseOptions } from '@niwa/kind/importing';

export default (): Importer => ({
  macOnly: true,
  commands: {
    chsh({ args, asRoot }) {
      const { options, words } = parseOptions(args, { values: { shell: '-s --shell' } });
      if (options.shell === undefined) return undefined;
      if (asRoot || words.length > 0) notCarried("it may change another user's shell");
      const form = { call: 'login_shell', args: [options.shell] };
      return [
        { topic: 'system', key: 'chsh', checks: /grep .* \/etc\/shells$|\$\{?SHELL\b/, form },
      ];
    },
  },
});
