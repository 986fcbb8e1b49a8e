import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { realProgram, World } from '../support/world.ts';

const memo = (world, name = 'digests') => `${world.env.XDG_CACHE_HOME}/niwa/${name}`;
const keptAt = (world) => fs.statSync(memo(world), { bigint: true }).ctimeNs;

/** Each changes one thing that the plan depends on. */
const CHANGES = {
  'an edit that keeps the size and the time'(world, name = '~/tree/a') {
    const touch = (...args) => spawnSync(realProgram('touch'), ['-r', ...args]);
    touch(world.path(name), `${world.folder}/time`);
    world.write(name, 'ONE');
    touch(`${world.folder}/time`, world.path(name));
  },
  'the same in a source': (world) =>
    CHANGES['an edit that keeps the size and the time'](world, '@self/tree/a'),
  'a new source': (world) => world.write('@self/tree/b', ''),
  'a mode': (world) => fs.chmodSync(world.path('~/private'), 0o644),
  'a link': (world) => world.remove('~/link'),
  'a package': (world) => world.brew.remove('formula', 'jq'),
  'a preference': (world) => world.set('com.apple.dock', { autohide: false }),
  'a file that the config asks after': (world) => world.write('~/flag', ''),
  'a program on PATH': (world) => world.program('extra', ''),
  'a tag': (world) => world.write(`${world.state}/tags`, 'work'),
  "the machine's name": (world) => world.faults({ name: 'studio' }),
  'a variable'(world) {
    world.env.HOMEBREW_PREFIX = world.home;
  },
};

function appliedMachine() {
  const world = new World();
  world.write('@self/tree/a', 'one');
  world.brew.pour('jq');
  world.set('com.apple.dock', { autohide: true });
  world.config(
    'print("hello")',
    'niwa.file("~/tree", { source = "@self/tree" })',
    'niwa.file("~/private", { content = "", mode = "600" })',
    'niwa.link("~/link", { to = "@self/tree" })',
    'niwa.brew.formula "jq"',
    'niwa.dock { autohide = true }',
    'local machine = niwa.machine',
    'if niwa.exists("~/flag") or niwa.command("extra") or machine.tags.work or machine.name == "studio" then',
    '  niwa.directory("~/more")',
    'end',
  );
  world.apply();
  return world;
}

/** Long enough for a digest to be kept. */
const settle = () => pause(2100);

test('a plan from kept digests is the same word for word, and any change to what it read is seen', async () => {
  const cases = Object.entries(CHANGES).map(([name, change]) => [name, change, appliedMachine()]);
  await settle();
  for (const [name, change, world] of cases) {
    const first = world.ok('plan');
    const kept = keptAt(world);
    expect([world.ok('plan'), keptAt(world)]).toEqual([first, kept]);
    change(world);
    world.calls();
    expect(world.niwa('plan').code, name).toBe(2);
    expect(world.calls().filter((call) => call.startsWith('scutil')).length).toBeLessThan(2);
  }
});

test('nothing is kept of a file that could change again within the same tick', () => {
  const world = new World();
  world.config('niwa.file("~/a", { content = "one" })');
  world.write('~/a', 'one');
  // A time to come stays within the tick, however slow this test is.
  fs.utimesSync(world.path('~/a'), 2 ** 31 - 1, 2 ** 31 - 1);
  world.ok('plan');
  expect(world.has(memo(world))).toBe(false);
});

test('a cache that is damaged, foreign or unwritable changes nothing', async () => {
  const world = appliedMachine();
  world.spawns = true;
  world.write('~/tree/a', 'two');
  world.remove(memo(world, 'code'));
  await settle();
  const right = world.niwa('plan');
  expect(right.stdout).toContain('1 drift');
  const names = ['digests', 'code/plan'].map((name) => memo(world, name));
  for (const spoil of [
    (text) => text.slice(0, text.length >> 1),
    (text) =>
      text.slice(0, 64) +
      text.slice(64).replace(/drift|[0-9a-f]{64}/g, (word) => word.replace(/./g, '0')),
    () => '',
  ]) {
    for (const name of names)
      fs.writeFileSync(name, spoil(fs.readFileSync(name, 'latin1')), 'latin1');
    expect(world.niwa('plan')).toEqual(right);
  }
  expect(world.json('plan').pending).toBe(1);

  world.remove(world.env.XDG_CACHE_HOME);
  world.write(world.env.XDG_CACHE_HOME, 'not a folder');
  expect(world.niwa('plan')).toEqual(right);
});

test('--verify is not fooled by a cache that lies', async () => {
  const world = appliedMachine();
  world.write('~/tree/a', 'two');
  await settle();
  expect(world.niwa('plan').code).toBe(2);

  const sha256 = (text) => createHash('sha256').update(text).digest('hex');
  const lies = world.read(memo(world, 'digests')).slice(64).replace(sha256('two'), sha256('one'));
  world.write(
    memo(world, 'digests'),
    sha256(JSON.stringify([process.getuid(), process.getgroups()]) + sha256(lies)) + lies,
  );
  expect(world.niwa('plan').code).toBe(0);
  expect(world.niwa('apply', '--yes', '--verify').code).toBe(1);
});

test('nothing is kept of what a command said, nor of a rehearsal or a slip', async () => {
  const world = new World({ spawns: true });
  world.remove(memo(world, 'code'));
  world.config(
    'niwa.resource("mine", {',
    '  check = function(look) return look.exec("true").code == 0 end,',
    '  apply = function() end, describe = function() return "" end, reverse = false,',
    '})({ name = "it" })',
  );
  world.niwa('apply', '--sandbox');
  world.niwa('plna');
  await settle();
  world.ok('plan');
  expect(Object.keys(world.snapshot(memo(world, '')))).toEqual(['', 'code', 'code/plan']);
});

test('a long plan reaches a slow reader whole', () => {
  const world = new World({ spawns: true });
  world.config('for n = 1, 4000 do niwa.file(`~/file-{n}`, { content = "" }) end');
  const script = `"$@" | { sleep 2; '${realProgram('cat')}'; }`;
  const argv = [process.execPath, world.binary, 'plan', '--json', '--config', world.repo];
  const { stdout } = spawnSync('/bin/sh', ['-c', script, 'sh', ...argv], { env: world.env });
  expect(JSON.parse(stdout).items).toHaveLength(4000);
});
