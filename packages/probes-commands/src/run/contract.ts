export default {
  identity: 'run:: > ~/made',
  line: 'niwa.run(": > ~/made", { creates = "~/made" })',
  prepare: (world) => world.write('@self/note', 'printf %s "$1" > ~/noted\n', 0o755),
  breakReading: (world) => world.link('~/made', '~/made'),
  odd: {
    line: (text) => `niwa.run { script = "@self/note", args = { ${text} }, creates = "~/noted" }`,
    read: (world) => world.read('~/noted'),
  },
  cannot: {
    undo: 'a command cannot be taken back',
    remove: 'nothing of it is acknowledged',
    change: 'it has no state but its guard',
  },
};
