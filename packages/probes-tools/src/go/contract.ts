import { caseOf } from '../language/stand-in-registry.ts';

export default caseOf(
  'go.tool',
  'example.com/hello',
  ['go', 'install', 'example.com/hello@latest'],
  {
    takeAway: (world) => world.remove('~/go/bin/hello'),
    breakReading(world) {
      world.write('~/go/bin/other', '');
      world.program('go', 'exit 1');
    },
  },
);
