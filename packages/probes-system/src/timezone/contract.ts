export default {
  identity: 'timezone',
  line: 'niwa.timezone "Europe/Rome"',
  prepare: (world) => world.byHand('systemsetup', '-settimezone', 'America/Los_Angeles'),
  change(world) {
    world.byHand('systemsetup', '-settimezone', 'Asia/Tokyo');
    return 'Asia/Tokyo';
  },
  breakReading: (world) => world.remove(`${world.etc}/localtime`),
  cannot: { remove: 'a Mac is always in a zone', odd: "a zone's name has no odd characters" },
};
