import { spawnSync } from 'node:child_process';
import { expect, test, vi } from 'vitest';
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
    { me: '/bin/bash' },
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
  'niwa.hostname { computer_name = "Mine" }',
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

test('undo puts a line back in its place, joins no two lines, and takes no comment along', () => {
  const world = new World();
  const [hosts, shells] = [`${world.etc}/hosts`, `${world.etc}/shells`];
  world.write(hosts, '127.0.0.1 localhost');
  world.write(shells, '/bin/zsh');
  world.config('niwa.hosts { ["a.test"] = "10.0.0.1" }', 'niwa.login_shell "/bin/sh"');
  world.apply();
  const both = `${world.read(hosts)}10.9.9.9 nas\n`;
  world.write(hosts, both);
  world.config('niwa.login_shell "/bin/sh"');
  world.ok('pull', '--remove', 'hosts:a.test');
  world.undo();
  expect(world.read(hosts)).toBe(both);

  world.write(hosts, both.replace('a.test', 'a.test # my note'));
  expect(world.niwa('undo', '--yes').output).toContain('it has changed since');
  world.undo('--force');
  expect([world.read(hosts), world.read(shells)]).toEqual([
    '127.0.0.1 localhost\n# my note\n10.9.9.9 nas\n',
    '/bin/zsh',
  ]);
});

test('with NOPASSWD nothing is asked, and a command is ended at its deadline, children and all', async () => {
  const world = new World();
  world.write(`${world.env.STAND_INS}/sudo`, '{"nopasswd":true}');
  world.config(
    'niwa.run("(sleep 100 & echo $! > ~/pid); sleep 100", { creates = "~/x", privileged = true, timeout = "1s" })',
  );
  world.dropRights();
  expect(world.niwa('apply', '--yes').output).toContain('did not finish within 1 s and was ended');
  const state = () => spawnSync('ps', ['-o', 'stat=', '-p', world.read('~/pid').trim()]).stdout;
  await vi.waitFor(() => expect(String(state())).toMatch(/^\s*(Z.*)?\s*$/), { timeout: 10_000 });
});

test('with its input piped, niwa still asks on the terminal, and its commands stay there', async () => {
  const world = new World();
  world.faults({ sudoAsks: true });
  world.config('niwa.run("echo $SUDO_USER > ~/who", { creates = "~/who", privileged = true })');
  world.dropRights();
  world.write(
    '~/piped.cjs',
    `process.exitCode = require('node:child_process').spawnSync(process.execPath,
      [${JSON.stringify(world.binary)}, ...process.argv.slice(2)], { stdio: ['pipe', 1, 2] }).status;`,
  );
  world.binary = world.path('~/piped.cjs');
  const session = onTerminal(world, 'apply', '--yes');
  await session.answer('Password:', 'x\r');
  expect(await session.ended).toMatchObject({ code: 0 });
  expect(world.read('~/who')).toBe('me\n');
});
