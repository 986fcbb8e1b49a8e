export default {
  identity: 'hidden:~/Music',
  line: 'niwa.hidden("~/Music/", true)',
  prepare: (world) => world.write('~/Music/a', ''),
  isSwitch: true,
  change: (world) => world.byHand('chflags', '-h', 'nohidden', world.path('~/Music')),
  breakReading: (world) => world.program('/usr/bin/stat', 'exit 0'),
  odd: {
    line: (text) => `niwa.directory("~/" .. ${text}) niwa.hidden("~/" .. ${text}, true)`,
    read: (world) => Object.keys(world.memory('flags')).join(),
  },
  cannot: { remove: 'a file is always hidden or shown' },
};
