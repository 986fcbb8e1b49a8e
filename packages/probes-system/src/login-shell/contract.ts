export default {
  identity: 'login_shell',
  line: 'niwa.login_shell "/bin/sh"',
  prepare: (world) => world.write(`${world.etc}/shells`, '/bin/bash'),
  starts: { 'a list that has it': (world) => world.write(`${world.etc}/shells`, '/bin/sh\r\n') },
  change(world) {
    world.write(`${world.env.STAND_INS}/shells`, JSON.stringify({ me: '/usr/bin/env' }));
    return '/usr/bin/env';
  },
  breakReading: (world) => world.program('dscl', 'exit 2'),
  cannot: { remove: 'an account always has a shell', odd: 'a path with a space is refused' },
};
