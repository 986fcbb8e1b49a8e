import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { realProgram, World } from '../support/world.ts';

const FORCE = ['apply', '--yes', '--force'];

function start(world, ...args) {
  const child = spawn(process.execPath, world.argv(...args), { env: world.env });
  child.stdin.end();
  return { child, ended: once(child, 'exit') };
}

/** Many files of a person's, each about to be replaced. */
function crowded(count) {
  const world = new World({ spawns: true });
  for (let index = 0; index < count; index++) {
    world.write(`~/many/${index}`, `mine ${index}`);
    world.write(`@self/many/${index}`, `theirs ${index}`);
  }
  world.config('niwa.file("~/many", { source = "@self/many" })');
  return world;
}

test('real kills in the middle of an apply and of its undo lose nothing', async () => {
  const world = crowded(600);
  const before = world.snapshot();
  const killOnChange = async (folder, ...args) => {
    const { child, ended } = start(world, ...args);
    const watcher = fs.watch(world.path(folder), () => child.kill('SIGKILL'));
    const [, signal] = await ended;
    watcher.close();
    expect(signal).toBe('SIGKILL');
  };
  fs.mkdirSync(`${world.state}/archive`, { recursive: true });
  await killOnChange(`${world.state}/archive`, ...FORCE);
  await killOnChange('~/many', ...FORCE);
  world.ok(...FORCE, '--verify');
  await killOnChange('~/many', 'undo', '--yes');
  while (world.json('history').applies.length > 0) world.undo();
  expect(world.snapshot()).toEqual(before);
});

test('of two applies at once, each either does its work or says that the lock is held', async () => {
  const world = crowded(100);
  const before = world.snapshot();
  const runs = [start(world, ...FORCE), start(world, ...FORCE)].map(({ child, ended }) =>
    Promise.all([ended, text(child.stderr)]),
  );
  for (const [[code], stderr] of await Promise.all(runs))
    expect([code, stderr]).toEqual(code ? [1, expect.stringContaining('holds the lock')] : [0, '']);
  world.ok('plan');
  world.undo();
  expect([world.snapshot(), world.journal().applies]).toEqual([before, []]);
});

test('a reader that goes away does not stop an apply', async () => {
  const world = crowded(3);
  const { child, ended } = start(world, ...FORCE);
  child.stdout.destroy();
  child.stderr.destroy();
  expect(await ended).toEqual([0, null]);
  world.ok('plan');
});

test('what an ordinary user may not read is unknown, and is never forced', () => {
  const world = new World({ spawns: true });
  world.config(
    ...['closed', 'shut/in', 'open'].map((name) => `niwa.file("~/${name}", { content = "" })`),
  );
  world.write('~/closed', 'mine', 0o200);
  world.write('~/shut/in', 'mine');
  world.dropRights();
  fs.chmodSync(world.path('~/shut'), 0o200);
  const { code, output } = world.niwa(...FORCE);
  for (const name of ['~/closed', '~/shut']) fs.chmodSync(world.path(name), 0o700);
  expect(code).toBe(1);
  expect(output).toMatch(/unknown +file:~\/closed .*permission denied.*unknown +file:~\/shut\/in/s);
  expect(['~/closed', '~/shut/in', '~/open'].map((name) => world.read(name))).toEqual([
    'mine',
    'mine',
    '',
  ]);
});

test('a read-only file is replaced and restored; a read-only folder stops apply and undo', () => {
  const world = new World({ spawns: true });
  world.config('niwa.file("~/in/a", { content = "new" })');
  world.write('~/in/a', 'mine', 0o444);
  world.dropRights();
  const before = world.snapshot();
  for (const args of [FORCE, ['undo', '--yes']]) {
    const held = world.read('~/in/a');
    fs.chmodSync(world.path('~/in'), 0o555);
    const { code, output } = world.niwa(...args);
    fs.chmodSync(world.path('~/in'), 0o755);
    expect([code, world.read('~/in/a')]).toEqual([1, held]);
    expect(output).toContain('~/in/a: permission denied');
    world.ok(...args);
  }
  expect(world.snapshot()).toEqual(before);
});

test.each([
  ['brew', 'lies', 'exit 0', /reported success, but did nothing/],
  ['brew', 'floods', `exec ${realProgram('yes')} ${'x'.repeat(99)}`, /printed without end/],
  ['defaults', 'floods', `exec ${realProgram('yes')} ${'x'.repeat(99)}`, /printed without end/],
  ['defaults', 'babbles', 'echo "<plist><dict><key>"', /cannot be read|not a property list/],
])('a %s that %s earns no green', (tool, _, script, message) => {
  const world = new World({ spawns: true });
  world.config('niwa.brew.formula "jq"', 'niwa.dock { autohide = true }');
  world.program(tool, script);
  const { code, output } = world.niwa('apply', '--yes');
  expect(code).toBe(1);
  expect(output).toMatch(message);
  expect(Object.keys(world.journal().acknowledged).filter((id) => id.startsWith(tool))).toEqual([]);
});

test('a cut journal stops every verb and stays as it is; once moved aside, nothing is overwritten', () => {
  const world = crowded(1);
  world.ok(...FORCE);
  const journal = `${world.state}/journal.json`;
  fs.truncateSync(journal, 100);
  world.write('~/many/0', 'my edit');
  for (const args of [['plan'], FORCE, ['undo', '--yes'], ['pull', '--all']]) {
    const { code, stderr } = world.niwa(...args);
    expect([code, stderr]).toEqual([1, expect.stringContaining('journal.json is damaged')]);
  }
  expect(fs.statSync(journal).size).toBe(100);
  fs.renameSync(journal, `${journal}.damaged`);
  expect(world.states()).toEqual({ 'file:~/many/0': 'protected' });
});
