export default {
  identity: 'apt.package:jq',
  line: 'niwa.apt.package "jq"',
  prepare(world) {
    world.env.NIWA_PLATFORM = 'linux';
  },
  takeAway: (world) => world.write(`${world.env.STAND_INS}/dpkg`, '{ "jq": "config-files" }'),
  breakReading: (world) => world.program('dpkg-query', 'exit 2'),
  cannot: {
    change: 'any version will do',
    odd: "a package's name is only letters, digits and a few marks",
    rehearse: 'a sandbox is a Mac',
  },
};
