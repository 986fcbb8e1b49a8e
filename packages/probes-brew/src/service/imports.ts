import type { Importer, Line } from '@niwa/kind/importing';
import { brewVerb, plainName } from '../homebrew/importing.ts';

const lineFor = (name: string): Line => ({
  topic: 'services',
  form: { call: 'brew.service', args: [], item: plainName(name) },
});

export default (): Importer => ({
  commands: {
    brew: brewVerb('services', ([verb, ...names]) =>
      /^(re)?start$/.test(verb) && names.length > 0 ? names.map(lineFor) : undefined,
    ),
  },
  entries: {
    brew: {
      read: ({ name, options }) => ({
        lines: options.start_service || options.restart_service ? [lineFor(name)] : [],
        known: ['start_service'],
      }),
    },
  },
});
