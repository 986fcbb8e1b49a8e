const start = (memory) => (world) =>
  world.write(`${world.env.STAND_INS}/firewall`, JSON.stringify(memory));

export default {
  identity: 'firewall:stealth',
  line: 'niwa.firewall { block_all = true, stealth = true, enabled = true }',
  starts: { "an older system's wording": start({ old: true, state: 1 }) },
  see: (world) => world.memory('firewall').state ?? 0,
  isSwitch: true,
  change: (world) => world.byHand('socketfilterfw', '--setstealthmode', 'off'),
  breakReading: (world) =>
    world.program('/usr/libexec/ApplicationFirewall/socketfilterfw', 'echo "Pare-feu actif"'),
  cannot: { remove: 'it is always on or off', odd: 'it takes no text' },
};
