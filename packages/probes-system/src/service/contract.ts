import { formatPlist } from '@niwa/plist';

const LABEL = 'org.example.a';
const PLIST = `~/Library/LaunchAgents/${LABEL}.plist`;
const line = (word) =>
  `niwa.service { label = "${LABEL}", program = { "/bin/sh", ${word} }, keepalive = true }`;

export default {
  identity: `service:${LABEL}`,
  line: line('"a"'),
  starts: { 'another plist': (world) => world.write(PLIST, 'mine') },
  see: (world) => world.snapshot(),
  change(world) {
    world.write(PLIST, formatPlist({ Label: LABEL, ProgramArguments: ['by-hand'] }));
    return 'by-hand';
  },
  takeAway: (world) => world.remove(PLIST),
  breakReading: (world) => world.link('~/Library/LaunchAgents', '~/Library/LaunchAgents'),
  odd: { line, read: (world) => world.memory('launchd')[LABEL].ProgramArguments[1] },
  cannot: { pull: 'a plist can say more than a line' },
};
