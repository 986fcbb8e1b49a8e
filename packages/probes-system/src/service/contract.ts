import { spawnSync } from 'node:child_process';
import { formatPlist, parsePlist } from '@niwa/plist';
import { withSystemd } from './stand-in.ts';
import { jobInUnits, parseUnit } from './units.ts';

const PLIST = '~/Library/LaunchAgents/org.example.a.plist';
const UNIT = '~/.config/systemd/user/org.example.b';
const lineFor = (label, schedule) => (word) =>
  `niwa.service { label = "${label}", program = { "/bin/sh", ${word} }, ${schedule} }`;
const agent = lineFor('org.example.a', 'keepalive = true');
const unit = lineFor('org.example.b', 'interval = "10m"');

export default [
  {
    identity: 'service:org.example.a',
    line: agent('"a"'),
    starts: { 'another plist': (world) => world.write(PLIST, 'mine') },
    see: (world) => world.snapshot(),
    change(world) {
      const plist = parsePlist(world.read(PLIST));
      world.write(PLIST, formatPlist({ ...plist, ProgramArguments: ['/bin/sh', 'by-hand'] }));
      return 'by-hand';
    },
    takeAway: (world) => world.remove(PLIST),
    breakReading: (world) => world.link('~/Library/LaunchAgents', '~/Library/LaunchAgents'),
    odd: {
      line: agent,
      read: (world) => world.memory('launchd')['org.example.a'].ProgramArguments[1],
    },
  },
  {
    identity: 'service:org.example.b',
    line: unit('"a"'),
    prepare: withSystemd,
    starts: { 'a service with no timer': (world) => world.write(`${UNIT}.service`, 'mine') },
    see: (world) => world.snapshot(),
    change(world) {
      world.write(`${UNIT}.service`, world.read(`${UNIT}.service`).replace('"a"', 'by-hand'));
      spawnSync('systemctl', ['--user', 'daemon-reload'], { env: world.env });
      return 'by-hand';
    },
    takeAway(world) {
      for (const type of ['service', 'timer']) world.remove(`${UNIT}.${type}`);
    },
    breakReading: (world) => world.link('~/.config/systemd', '~/.config/systemd'),
    odd: {
      line: unit,
      read: (world) =>
        jobInUnits([parseUnit(Buffer.from(world.read(`${UNIT}.service`)))]).program[1],
    },
  },
];
