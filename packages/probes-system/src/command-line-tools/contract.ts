import { cannot } from '../../../../test/support/prerequisite.ts';

export default {
  identity: 'command_line_tools',
  line: 'niwa.command_line_tools()',
  prepare: (world) => world.faults({ bare: true }),
  takeAway: (world) =>
    world.remove(`${world.env.NIWA_ROOT}/Library/Developer/CommandLineTools/usr`),
  cannot,
};
