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
