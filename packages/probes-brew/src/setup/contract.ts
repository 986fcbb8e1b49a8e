import { cannot } from '../../../../test/support/prerequisite.ts';

import { withoutHomebrew } from './stand-in-installer.ts';

export default {
  identity: 'homebrew',
  line: 'niwa.homebrew()',
  prepare: withoutHomebrew,
  takeAway: (world) => world.remove(world.brew.at('bin/brew')),
  cannot,
};
