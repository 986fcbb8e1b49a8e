import { cannot } from '../../../../test/support/prerequisite.ts';

export default {
  identity: 'rosetta',
  line: 'niwa.rosetta()',
  prepare: (world) => Object.assign(world.env, { NIWA_ARCH: 'arm64' }),
  takeAway: (world) => world.remove(`${world.env.NIWA_ROOT}/Library/Apple`),
  cannot,
};
