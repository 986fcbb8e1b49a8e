import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

function overridden() {
  const world = new World();
  world.config('require("@self/modules/desktop")', 'niwa.host()');
  world.module(
    'modules/desktop.luau',
    'if niwa.dock { tilesize = 48 }.changed then niwa.file("~/changed", { content = "" }) end',
  );
  world.module('hosts/air.luau', 'niwa.dock { tilesize = 64 }');
  return world;
}

test.each([[[]], [['--only', 'desktop']], [['--only', 'air']]])(
  'an overridden declaration never acts: %j',
  (flags) => {
    const world = overridden();
    world.apply(...flags);
    const writes = world.calls().filter((call) => call.startsWith('defaults write'));
    expect(writes).toEqual([expect.stringContaining('<integer>64</integer>')]);
  },
);

test("the overridden line reads the winner's result", () => {
  const world = overridden();
  world.preferences.write('com.apple.dock', { tilesize: 64 });
  expect(world.states()).toEqual({ 'defaults:com.apple.dock:tilesize': 'in-sync' });

  world.preferences.write('com.apple.dock', { tilesize: 48 });
  world.apply();
  expect(world.has('~/changed')).toBe(true);
});

test('explain shows every declaration and the one that wins', () => {
  expect(overridden().json('explain', 'tilesize').declarations).toEqual([
    { location: 'modules/desktop.luau:2', role: 'overridden', unit: 'desktop', value: '48' },
    { location: 'hosts/air.luau:2', role: 'wins', unit: 'air', value: '64' },
  ]);
});

test('another machine does not load the host file, and letter case does not matter', () => {
  const world = overridden();
  world.faults({ name: 'studio' });
  expect(world.json('explain', 'tilesize').declared).toBe('48');
  world.faults({ name: 'Air' });
  expect(world.json('explain', 'tilesize').declared).toBe('64');
});

test('--only leaves the other modules alone, and refuses a name that declares nothing', () => {
  const world = new World();
  world.config('require("./modules/a")', 'require("./modules/b")');
  for (const name of 'ab')
    world.module(`modules/${name}.luau`, `niwa.file("~/${name}", { content = "" })`);
  world.apply('--only', 'b', '--verify');
  expect([world.has('~/a'), world.has('~/b')]).toEqual([false, true]);
  expect(world.niwa('apply', '--yes', '--only', 'c').stderr).toContain('Use one of: a, b.');
});
