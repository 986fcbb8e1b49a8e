import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

function notified() {
  const world = new World();
  world.config('niwa.file("~/a", { content = "" })');
  world.apply();
  world.write('~/a', 'edited');
  world.ok('check', '--notify');
  return world;
}

test('the dashboard repeats what the watcher posted, with the step that makes macOS show it', () => {
  const world = notified();
  world.ok('check', '--notify');
  expect(world.ok().stdout).toMatch(
    /The watcher's notification, .*: file:~\/a: changed by hand\n.*open Script Editor/,
  );
});

test('it stops once the watcher finds nothing', () => {
  const world = notified();
  world.write('~/a', '');
  world.ok('check', '--notify');
  expect(world.ok().stdout).not.toContain('watcher');
});
