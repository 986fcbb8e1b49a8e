const AGENT = '~/Library/LaunchAgents/rs.niwa.keyboard.plist';
const [CAPS_LOCK, ESCAPE, F18] = [30064771129, 30064771113, 30064771181];

const remember = (world, memory) =>
  world.write(`${world.env.STAND_INS}/hidutil`, JSON.stringify(memory));
const capsLockAs = (key) => [
  { HIDKeyboardModifierMappingSrc: CAPS_LOCK, HIDKeyboardModifierMappingDst: key },
];

export default {
  identity: 'keyboard',
  line: 'niwa.keyboard { remap = { caps_lock = "escape" } }',
  starts: {
    'the same mapping, with no agent': (world) => remember(world, { pairs: capsLockAs(ESCAPE) }),
    'another, listed by device': (world) =>
      remember(world, { pairs: capsLockAs(F18), devices: [null, []] }),
  },
  see: (world) => [world.has(AGENT), world.memory('hidutil').pairs ?? []],
  change(world) {
    remember(world, { pairs: capsLockAs(F18) });
    world.write(AGENT, world.read(AGENT).replace(`${ESCAPE}`, `${F18}`));
    return 'f18';
  },
  takeAway: (world) => remember(world, {}),
  breakReading: (world) =>
    remember(world, { pairs: capsLockAs(F18), devices: [capsLockAs(ESCAPE)] }),
  cannot: { odd: 'a key has a name or a code' },
};
