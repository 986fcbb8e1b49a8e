export default {
  identity: 'hostname',
  line: 'niwa.hostname "mini"',
  change(world) {
    const names = { ComputerName: 'by-hand', HostName: 'by-hand', LocalHostName: 'by-hand' };
    world.write(`${world.env.STAND_INS}/names`, JSON.stringify(names));
    return 'by-hand';
  },
  breakReading: (world) => world.program('scutil', 'exit 2'),
  odd: {
    line: (text) => `niwa.hostname { name = "mini", computer_name = ${text} }`,
    read: (world) => world.memory('names').ComputerName,
  },
  cannot: { remove: 'a machine always has a name' },
};
