import type { Importer, Line } from '@niwa/kind/importing';

const LINE: Line = {
  topic: 'base',
  brings: [
    '/Library/Apple/usr/libexec/oah/libRosettaRuntime',
    '/Library/Apple/usr/share/rosetta/rosetta',
  ],
  checks: /\boahd\b|rosetta|arch -(arch )?x86_64/i,
  form: { call: 'rosetta', args: [] },
};

export default (): Importer => ({
  macOnly: true,
  commands: {
    softwareupdate: ({ args }) => (args.includes('--install-rosetta') ? [LINE] : undefined),
  },
});
