import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

const HALF = ': > ~/made; test -e ~/online && : > ~/whole';

test.each(['creates = "~/made"', 'unless = niwa.exists("~/made")'])(
  'a command that failed is run again, although it has satisfied %s',
  (guard) => {
    const world = new World();
    world.config(`niwa.run("${HALF}", { ${guard} })`);
    expect(world.niwa('apply', '--yes').code).toBe(1);
    expect(world.states()).toEqual({ [`run:${HALF}`]: 'pending' });
    world.write('~/online', '');
    world.apply('--verify');
    expect(world.has('~/whole')).toBe(true);
    world.ok('plan');
  },
);

test('a step that a kill cut short is still to do after another verb has folded the log', () => {
  const world = new World({ spawns: true });
  const command = ': > ~/made; test -e ~/online || kill -KILL $PPID';
  world.config(`niwa.run("${command}", { creates = "~/made" })`);
  expect(world.niwa('apply', '--yes').signal).toBe('SIGKILL');
  world.write('~/other', 'x');
  world.ok('add', 'file', '~/other');
  expect(world.has(`${world.state}/intents.jsonl`)).toBe(false);
  expect(world.states()[`run:${command}`]).toBe('pending');
  expect(world.niwa('plan').stdout).toContain('did not finish');
});

test('undo calls a failed command off, and its guard decides again', () => {
  const world = new World();
  world.config(`niwa.run("${HALF}", { creates = "~/made" })`);
  world.niwa('apply', '--yes');
  world.undo();
  world.ok('plan');
});

test('a command that failed is not run while its only_if is false', () => {
  const world = new World();
  world.config('niwa.run("exit 1", { only_if = not niwa.exists("~/stop") })');
  world.niwa('apply', '--yes');
  world.write('~/stop', '');
  world.apply('--verify');
});

const WHEN_ONLINE = 'test -e ~/online && echo x >> ~/plugins';
const onChange = (name, content, ...body) =>
  `if niwa.file("~/${name}", { content = "${content}" }).changed then ${body.join(' ')} end`;

test.each([
  ['a branch', onChange('conf', 'v1', `niwa.run("${WHEN_ONLINE}")`)],
  ['a try', onChange('conf', 'v1', `niwa.try(function() niwa.run("${WHEN_ONLINE}") end)`)],
  [
    'a branch, as optional',
    onChange('conf', 'v1', `niwa.run("${WHEN_ONLINE}", { optional = true })`),
  ],
  [
    'only_if',
    `niwa.run("${WHEN_ONLINE}", { only_if = niwa.file("~/conf", { content = "" }).changed })`,
  ],
])('a command that a change called for in %s is owed until it has succeeded', (_, line) => {
  const world = new World();
  world.config(line);
  world.niwa('apply', '--yes');
  world.niwa('apply', '--yes');
  expect(world.states()[`run:${WHEN_ONLINE}`]).toBe('pending');
  world.write('~/online', '');
  world.apply('--verify');
  world.apply();
  expect(world.read('~/plugins')).toBe('x\n');
});

test('what a failure kept from being reached is owed, and what succeeded is not run again', () => {
  const world = new World();
  world.config(
    onChange(
      'conf',
      'v1',
      'niwa.run("echo x >> ~/first")',
      `niwa.run("${WHEN_ONLINE}")`,
      'niwa.file("~/after", { content = "" })',
    ),
  );
  world.niwa('apply', '--yes');
  expect(world.niwa('plan').stdout).toMatch(/pending +file:~\/after.*left it undone/s);
  world.write('~/online', '');
  world.apply('--verify');
  expect([world.read('~/first'), world.has('~/after')]).toEqual(['x\n', true]);
});

test('a command that a kill kept from being reached is owed', () => {
  const world = new World({ spawns: true });
  world.config(
    'local conf = niwa.file("~/conf", { content = "" })',
    'niwa.run("test -e ~/online || kill -KILL $PPID; : > ~/k", { creates = "~/k" })',
    'if conf.changed then niwa.run(": > ~/reloaded") end',
  );
  expect(world.niwa('apply', '--yes').signal).toBe('SIGKILL');
  world.write('~/online', '');
  world.apply('--verify');
  expect(world.has('~/reloaded')).toBe(true);
});

test('a failed command that is corrected in the config runs as corrected', () => {
  const world = new World();
  world.config(onChange('conf', 'v1', 'niwa.run("exit 1")'));
  world.niwa('apply', '--yes');
  world.config(onChange('conf', 'v1', 'niwa.run(": > ~/done")'));
  world.apply('--verify');
  expect(world.has('~/done')).toBe(true);
});

test('a command that succeeded for one change is owed again for the next', () => {
  const world = new World();
  const config = (content) =>
    world.config(onChange('conf', content, `niwa.run("${WHEN_ONLINE}")`, 'niwa.run("exit 1")'));
  world.write('~/online', '');
  config('v1');
  world.niwa('apply', '--yes');
  world.remove('~/online');
  config('v2');
  world.niwa('apply', '--yes');
  expect(world.states()[`run:${WHEN_ONLINE}`]).toBe('pending');
});

test('a failure elsewhere does not repeat a branch that is done', () => {
  const world = new World();
  world.config(
    onChange('conf', 'v1', 'niwa.run("echo x >> ~/count")'),
    'niwa.run("exit 1", { only_if = true })',
  );
  for (let round = 0; round < 3; round++) world.niwa('apply', '--yes');
  expect(world.read('~/count')).toBe('x\n');
});

test('a file that was in the way of a branch can still be forced', () => {
  const world = new World();
  world.write('~/mine', 'mine');
  world.config(onChange('conf', 'v1', 'niwa.file("~/mine", { content = "new" })'));
  world.apply();
  expect(world.states()['file:~/mine']).toBe('protected');
  world.apply('--force');
  expect(world.read('~/mine')).toBe('new');
});

test('a change that is undone calls for nothing more', () => {
  const world = new World();
  world.config(onChange('conf', 'v1'));
  world.apply();
  world.config(onChange('conf', 'v2', 'niwa.run("exit 1")'));
  world.niwa('apply', '--yes');
  world.undo();
  world.config(onChange('conf', 'v1', 'niwa.run("exit 1")'));
  world.ok('plan');
});

test('SIGTERM ends an apply whose command will not stop, and the command is still to do', () => {
  const world = new World({ spawns: true });
  // It lasts for as long as niwa does.
  const command = "trap '' INT; : > ~/k; kill -TERM $PPID; while kill -0 $PPID; do sleep 1; done";
  world.config(`niwa.run("${command}", { creates = "~/k", timeout = "50s" })`);
  expect(world.niwa('apply', '--yes').signal).toBe('SIGTERM');
  expect(world.states()).toEqual({ [`run:${command}`]: 'pending' });
});
