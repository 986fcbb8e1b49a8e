const write = (world, text) => world.write(`${world.etc}/hosts`, text);

export default {
  identity: 'hosts:dev.test',
  line: 'niwa.hosts { ["dev.test"] = "10.0.0.1" }',
  starts: { 'another address': (world) => write(world, '10.0.0.2 a dev.test') },
  change(world) {
    write(world, '10.7.7.7 dev.test\n');
    return '10.7.7.7';
  },
  takeAway: (world) => write(world, ''),
  breakReading: (world) => world.link(`${world.etc}/hosts`, 'nowhere'),
  cannot: { odd: 'a name is letters, digits, dots and hyphens' },
};
