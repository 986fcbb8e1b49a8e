import { type Importer, notCarried, parseOptions } from '@niwa/kind/importing';
import { splitRequest } from './spec.ts';

export default (): Importer => ({
  commands: {
    mise({ args: [verb, ...args] }) {
      if (verb !== 'use') return undefined;
      const { options, words } = parseOptions(args, {
        switches: { global: '-g --global' },
        idle: '-y --yes -q --quiet',
      });
      if (options.global === undefined) notCarried("it changes one folder's tools");
      return words.map((word) => {
        const [tool, version] = splitRequest(word);
        const form = { call: 'mise.tool', args: [], fields: { [tool]: version }, shared: true };
        return { topic: 'dev', key: `mise ${tool}`, brings: [tool], form };
      });
    },
  },
});
