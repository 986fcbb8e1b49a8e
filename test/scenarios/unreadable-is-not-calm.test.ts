import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

function withTypo() {
  const world = new World();
  world.config('niwa.json("~/a.json", { a = 1 })');
  world.apply();
  world.write('~/a.json', '{ "a": 2 "b": 3 }');
  return world;
}

test('the watcher tells once of a file that can no longer be read', () => {
  const world = withTypo();
  expect(world.ok('check', '--notify').stderr).toMatch(/a\.json.*: unknown\n$/);
  expect(world.ok('check', '--notify').stderr).toBe('');
});

test('the dashboard names an orphan that cannot be read', () => {
  const world = withTypo();
  world.config();
  expect(world.json().unknown).toEqual([expect.stringContaining('~/a.json')]);
});

test('pull does not take a domain that it cannot read for unchanged', () => {
  const world = new World();
  world.set('com.apple.dock', { tilesize: 48 });
  world.config();
  world.apply();
  world.faults({ denied: ['com.apple.dock'] });
  expect(world.niwa('pull').output).toContain('could not read com.apple.dock');
});

test('capture does not take a named domain that it cannot read for unchanged', () => {
  const world = new World();
  world.config();
  world.faults({ denied: ['org.example'] });
  expect(world.niwa('capture', '--domain', 'org.example', '--', 'sleep', '0')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('could not read org.example'),
  });
});
