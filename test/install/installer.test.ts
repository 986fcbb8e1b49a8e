// `install.sh`, down a pipe, with an archive that `pnpm package` has made and no Node on PATH.
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { newMac } from '../support/new-mac.ts';
import { hasTools } from '../support/real-tools.ts';
import { inTerminal } from '../support/terminal.ts';
import { CHECKOUT, realProgram, World } from '../support/world.ts';

const SCRIPT = fs.readFileSync(`${CHECKOUT}/install.sh`, 'utf8');
const ARCHIVE = `niwa-${process.platform}-${process.arch}.tar.gz`;
const ON_ANY_MAC =
  'cat chmod cut dirname id ln mkdir mktemp readlink sed sha256sum shasum sync uname';
const LIB = '~/.local/lib/niwa';

const release = fs.mkdtempSync(`${os.tmpdir()}/niwa-release-`);
beforeAll(() => {
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/package.ts', release], {
    cwd: CHECKOUT,
  });
}, 120_000);
afterAll(() => fs.rmSync(release, { recursive: true }));

function ready(world = new World({ spawns: true })) {
  for (const name of ON_ANY_MAC.split(' ')) {
    if (realProgram(name) && !world.has(`${world.env.PATH}/${name}`))
      world.link(`${world.env.PATH}/${name}`, realProgram(name));
  }
  world.env.NIWA_RELEASE_URL = `file://${release}`;
  return world;
}

const start = (world, program, args, input = '') =>
  spawnSync(program, args, { env: world.env, input, encoding: 'utf8', detached: true });
const install = (world, args = [], script = SCRIPT) =>
  start(world, '/bin/sh', ['-s', '--', ...args], script);
const niwa = (world, ...args) => start(world, `${world.env.HOME}/.local/bin/niwa`, args);
const versions = (world) => fs.readdirSync(world.path(LIB)).filter((name) => name !== 'niwa');

/** Another release: the same files in other bytes, as `change` leaves them. */
function publish(world, change, { hashed = true } = {}) {
  const bytes = change(fs.readFileSync(`${release}/${ARCHIVE}`));
  const sum = hashed
    ? `${createHash('sha256').update(bytes).digest('hex')}  ${ARCHIVE}\n`
    : fs.readFileSync(`${release}/${ARCHIVE}.sha256`);
  world.write(`${world.folder}/release/${ARCHIVE}`, bytes);
  world.write(`${world.folder}/release/${ARCHIVE}.sha256`, sum);
  world.env.NIWA_RELEASE_URL = `file://${world.folder}/release/`;
}
const padded = (blocks) => (bytes) => Buffer.concat([bytes, gzipSync(Buffer.alloc(512 * blocks))]);

test('one line takes a Mac with nothing on it to a finished one, but for the cask that fails', () => {
  const lines = [
    'niwa.command_line_tools()',
    'niwa.homebrew()',
    'niwa.brew.cask { "faulty", "firefox" }',
    'niwa.brew.formula "jq"',
    'niwa.dock { tilesize = 48 }',
    'if niwa.machine.tags.work then niwa.file("~/.zshrc", { content = "work" }) end',
    'niwa.manual { "Sign in" }',
  ];
  const world = ready(newMac(lines, { spawns: true }));
  const { status, stdout, stderr } = install(world, [
    'init',
    'me',
    '--apply',
    '--yes',
    '--tag',
    'work',
  ]);
  expect([status, stderr]).toEqual([1, expect.stringContaining('export PATH="$HOME/.local/bin')]);
  expect(stdout).toMatch(/not done\n +failed +brew.cask:faulty.*your checklist\n.*Sign in/s);
  const { items } = JSON.parse(niwa(world, 'plan', '--json').stdout);
  expect(items.filter(({ state }) => state !== 'in-sync').map(({ state }) => state)).toEqual([
    'pending',
    'manual',
  ]);
  expect([items.length, world.read('~/.zshrc'), world.has('~/dialogs')]).toEqual([
    8,
    'work',
    false,
  ]);
  expect(fs.readdirSync(world.path('~/.local/bin'))).toEqual(['niwa']);
  const notices = ['LICENSE', 'NODE-LICENSE', 'dist/THIRD-PARTY-NOTICES.txt'];
  expect(notices.filter((name) => !world.has(`${LIB}/${versions(world)}/${name}`))).toEqual([]);
});

test('in a home with spaces and quotes, questions reach the terminal, and uninstall takes only its own', async () => {
  const world = ready();
  world.home = `${world.folder}/it's my $home`;
  world.env.HOME = world.home;
  world.write('~/.local/bin/niwa', 'an older one');
  world.config('niwa.file("~/a", { content = "" })');
  const line = 'cat "$0" | /bin/sh -s -- apply --config "$1"';
  const run = inTerminal(world, '/bin/sh', ['-c', line, `${CHECKOUT}/install.sh`, world.repo]);
  await run.answer('Apply 1 change?', 'y\r');
  expect([(await run.ended).code, world.has('~/a')]).toEqual([0, true]);

  expect(niwa(world, 'uninstall').stdout).toContain('Removed niwa itself');
  expect([world.has(LIB), fs.readdirSync(world.path('~/.local/bin'))]).toEqual([
    false,
    ['niwa.before'],
  ]);
  expect(world.read('~/.local/bin/niwa.before')).toBe('an older one');
});

test('an upgrade leaves a running watcher its files, and a damaged one leaves the old copy', async () => {
  const world = ready();
  expect(install(world, ['init']).status).toBe(0);
  const [first] = versions(world);
  const [command, ...args] = world.memory('launchd')['rs.niwa.watcher'].ProgramArguments;

  const before = [world.read(`${LIB}/niwa`), [first]];
  const cut = (bytes) => bytes.subarray(0, 1e6);
  for (const [hashed, words] of [
    [false, 'does not have the hash'],
    [true, 'could not unpack'],
  ]) {
    publish(world, cut, { hashed });
    expect(install(world)).toMatchObject({ status: 1, stderr: expect.stringContaining(words) });
  }
  world.remove(`${world.folder}/release`);
  expect(install(world).stderr).toContain('could not download');
  expect([world.read(`${LIB}/niwa`), versions(world)]).toEqual(before);

  // The watcher waits in the middle of its first pass.
  world.program('scutil', ': > ~/waiting; until [ -e ~/go ]; do sleep 0.1; done; echo air');
  world.write('~/.config/niwa/init.luau', 'local _ = require("@niwa").machine.name');
  const watcher = inTerminal(world, command, args);
  await expect.poll(() => world.has('~/waiting'), { timeout: 30_000 }).toBe(true);
  publish(world, padded(1));
  expect(install(world).status).toBe(0);
  world.write('~/go', '');
  expect([(await watcher.ended).code, versions(world)]).toEqual([
    0,
    expect.arrayContaining([first]),
  ]);

  publish(world, padded(2));
  expect([install(world).status, versions(world).length]).toEqual([0, 2]);
  expect([versions(world).includes(first), start(world, command, args).status]).toEqual([false, 0]);
});

test('an unknown platform is named, and a script that is cut anywhere runs nothing', () => {
  const world = ready();
  for (let end = 0; end < SCRIPT.length - 2; end += 97) install(world, [], SCRIPT.slice(0, end));
  install(world, [], SCRIPT.slice(0, -2));
  world.program('uname', '[ "$1" = -s ] && echo FreeBSD || echo riscv64');
  expect(install(world)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no niwa for FreeBSD on riscv64'),
  });
  expect(world.has('~/.local')).toBe(false);
});

test.runIf(hasTools('shellcheck'))('shellcheck has nothing to say', () => {
  expect(spawnSync('shellcheck', [`${CHECKOUT}/install.sh`], { encoding: 'utf8' })).toMatchObject({
    status: 0,
    stdout: '',
  });
});
