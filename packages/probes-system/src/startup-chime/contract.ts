export default {
  identity: 'startup_chime',
  line: 'niwa.startup_chime(false)',
  isSwitch: true,
  change: (world) => world.byHand('nvram', 'StartupMute=%00'),
  breakReading: (world) =>
    world.program('nvram', 'echo "nvram: Error getting variable: not permitted" >&2; exit 1'),
  cannot: { remove: 'it is always on or off', odd: 'it takes no text' },
};
