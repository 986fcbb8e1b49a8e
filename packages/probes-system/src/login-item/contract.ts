const remember = (world, memory) =>
  world.write(`${world.env.STAND_INS}/login-items`, JSON.stringify(memory));

export default {
  identity: 'login_item:~/Applications/Tiles, Pro.app',
  line: 'niwa.login_item "~/Applications/Tiles, Pro.app/"',
  prepare: (world) => world.write('~/Applications/Tiles, Pro.app/x', ''),
  takeAway: (world) => remember(world, {}),
  breakReading: (world) => remember(world, { denied: true }),
  odd: {
    line: (text) => `niwa.directory("~/" .. ${text}) niwa.login_item("~/" .. ${text})`,
    read: (world) => world.memory('login-items').paths.join(),
  },
  cannot: { change: 'it is only there or not' },
};
