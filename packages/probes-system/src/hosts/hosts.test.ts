import fs from 'node:fs';
import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

test("a host's old address goes when its family changes, and a removal takes only niwa's line", () => {
  const world = new World();
  const hosts = `${world.etc}/hosts`;
  world.write(hosts, '');
  for (const address of ['10.1.1.1', 'fd00::1']) {
    world.config(`niwa.hosts { ["n.test"] = "${address}" }`);
    world.apply('--verify');
    expect(world.read(hosts)).toBe(`${address}\tn.test\n`);
  }
  world.undo();
  world.write(hosts, `${world.read(hosts)}10.2.2.2 n.test\n`);
  world.config();
  world.ok('pull', '--remove', 'hosts:n.test');
  expect(world.read(hosts)).toBe('10.2.2.2 n.test\n');
  world.undo();
  expect(world.read(hosts)).toContain('10.1.1.1');
});

test.runIf(process.getuid() === 0)('a system file keeps its owner, its group and its mode', () => {
  const world = new World();
  const hosts = `${world.etc}/hosts`;
  world.write(hosts, '', 0o640);
  fs.chownSync(hosts, 4242, 77);
  world.config('niwa.hosts { ["a.test"] = "10.0.0.1" }');
  world.apply();
  expect(fs.statSync(hosts)).toMatchObject({ uid: 4242, gid: 77, mode: 0o100640, size: 16 });
});

test('a hosts file that is saved while sudo waits is left as it was saved', () => {
  const world = new World();
  const hosts = `${world.etc}/hosts`;
  world.write(hosts, '127.0.0.1 localhost\n');
  world.config('niwa.hosts { ["a.test"] = "10.0.0.1" }');
  world.remove(`${world.env.PATH}/install`);
  world.program('install', `echo '10.9.9.9 nas' >> '${hosts}'; exec /usr/bin/install "$@"`);
  world.dropRights();
  expect(world.niwa('apply', '--yes').output).toContain('/etc/hosts has changed meanwhile');
  expect([world.read(hosts), world.has(`${hosts}.niwa-new`)]).toEqual([
    '127.0.0.1 localhost\n10.9.9.9 nas\n',
    false,
  ]);
});

test.each([
  ['this niwa', (effect) => effect],
  [
    'niwa 0.2',
    ({ previous, swaps }) => ({ previous, swaps: swaps.map(([from, to]) => [from, to]) }),
  ],
])(
  'a step of %s is undone in a file that has grown, and a shared line is whole again',
  (_, stored) => {
    const world = new World();
    const [hosts, mine] = [`${world.etc}/hosts`, '10.0.0.8 a.test  b.test # mine\n'];
    world.write(hosts, mine);
    world.config('niwa.hosts { ["b.test"] = "10.0.0.1" }');
    world.apply();
    const journal = world.journal();
    const [step] = journal.applies[0].steps;
    const released = stored(step.effect.HostsEdited);
    // A step of niwa 0.2 has no checksum.
    if (released !== step.effect.HostsEdited) step.checksum = undefined;
    step.effect.HostsEdited = released;
    world.write(`${world.state}/journal.json`, JSON.stringify(journal));
    world.write(hosts, `${world.read(hosts)}10.9.9.9 nas\n`);
    world.undo();
    expect(world.read(hosts)).toBe(`${mine}10.9.9.9 nas\n`);
  },
);
