import { expect, test } from 'vitest';
import { onTerminal } from '../support/terminal.ts';
import { World } from '../support/world.ts';

const HOSTS =
  '##\r\n127.0.0.1\tlocalhost\r\n10.0.0.9   old.test  # mine\r\n10.0.0.8 a.test Shared.test b.test\r\n::1 localhost # caf\u00e9';

function privileged(faults = {}) {
  const world = new World();
  world.write(`${world.etc}/hosts`, HOSTS);
  world.write(`${world.etc}/shells`, '/bin/zsh\n');
  world.faults(faults);
  world.config(
    'niwa.file("~/first", { content = "" })',
    'niwa.hosts { ["old.test"] = "10.0.0.1", ["shared.test"] = "10.0.0.2", ["z.test"] = "::2" }',
    'niwa.hostname "mini"',
    'niwa.login_shell "/bin/sh"',
    'niwa.defaults("/Library/Preferences/org.example", { a = 1 })',
    'niwa.run("echo $SUDO_USER > ~/who", { creates = "~/who", privileged = true })',
    'niwa.file("~/last", { content = "" })',
  );
  world.dropRights();
  return world;
}

test('single commands go through sudo, other lines stay as they are, and undo restores every byte', () => {
  const world = privileged();
  const etc = world.snapshot(world.etc);
  expect(world.apply('--verify').stderr).toMatch(/^as an administrator\n +pending +hosts:old.test/);
  expect(world.read(`${world.etc}/hosts`)).toBe(
    '##\r\n127.0.0.1\tlocalhost\r\n10.0.0.1   old.test  # mine\r\n10.0.0.2\tshared.test\r\n10.0.0.8 a.test b.test\r\n::1 localhost # caf\u00e9\r\n::2\tz.test\r\n',
  );
  expect([
    world.memory('names'),
    world.memory('shells'),
    world.read(`${world.etc}/shells`),
    world.read('~/who'),
  ]).toEqual([
    { ComputerName: 'mini', HostName: 'mini', LocalHostName: 'mini' },
    { me: '/bin/sh' },
    '/bin/zsh\n/bin/sh\n',
    'me\n',
  ]);
  world.undo();
  expect([world.snapshot(world.etc), world.memory('names'), world.memory('shells')]).toEqual([
    etc,
    { ComputerName: 'My Air', HostName: '', LocalHostName: 'air' },
    { me: '/bin/zsh' },
  ]);
});

test('without the rights each such step is unknown and the rest goes on; --no-privileged never asks', () => {
  const world = privileged({ sudoAsks: true });
  world.apply('--no-privileged', '--verify');
  expect(world.changes()).toEqual([]);
  world.undo();
  expect(world.niwa('apply', '--yes')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('2 applied, 7 unknown'),
  });
  expect(world.read(`${world.etc}/hosts`)).toBe(HOSTS);
});

test('on a terminal, the password is asked for once, up front', async () => {
  const world = privileged({ sudoAsks: true });
  const session = onTerminal(world, 'apply');
  await session.answer('[y/N]', 'y\r');
  await session.answer('Password', '');
  expect(world.has('~/first')).toBe(false);
  await session.answer(':', 'x\r');
  expect(await session.ended).toMatchObject({ code: 0 });
  expect(session.screen().match(/Password/g)).toHaveLength(1);
});

test.each([
  String.raw`niwa.hosts { ["a\n1.2.3.4 b"] = "10.0.0.1" }`,
  'niwa.hosts { a = "10.0.0.1 b" }',
  'niwa.hostname "my.mac"',
  String.raw`niwa.login_shell "/bin/sh\n/tmp/x"`,
  'niwa.service { label = "a.b/../c", program = { "x" }, keepalive = true }',
])('%s is refused', (line) => {
  const world = new World();
  world.config(line);
  expect(world.niwa('check')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('init.luau:2'),
  });
});

test('a privileged command that only mentions sudo still runs through it', () => {
  const world = new World();
  world.config('niwa.run("echo $SUDO_USER > ~/sudo ", { privileged = true, creates = "~/sudo" })');
  world.dropRights();
  world.apply();
  expect(world.read('~/sudo').trim()).not.toBe('');
});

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
