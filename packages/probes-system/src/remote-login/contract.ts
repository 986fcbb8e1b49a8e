export default {
  identity: 'remote_login',
  line: 'niwa.remote_login(true)',
  starts: {
    "an older system's wording": (world) =>
      world.write(`${world.env.STAND_INS}/sshd`, '{ "word": "true" }'),
  },
  isSwitch: true,
  change: (world) => world.byHand('systemsetup', '-f', '-setremotelogin', 'off'),
  breakReading: (world) => world.program('launchctl', 'exit 0'),
  cannot: { remove: 'it is always on or off', odd: 'it takes no text' },
};
