import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

test('the two ways to hide the Dock are one resource', () => {
  const world = new World();
  world.config(
    'niwa.dock { autohide = true }',
    'niwa.defaults("com.apple.dock", { autohide = true })',
  );
  expect(world.states()).toEqual({ 'defaults:com.apple.dock:autohide': 'pending' });

  world.apply();
  expect(world.calls().filter((call) => /^(defaults write|killall)/.test(call))).toHaveLength(2);
  expect(world.ok('explain', 'dock.autohide').stdout).toMatch(
    /init.luau:2 +wins\n +init.luau:3 +agrees/,
  );
});

test('spellings of one thing are one identity', () => {
  const world = new World();
  world.config(
    'for _, path in { "~/a/b", niwa.home .. "/a//b", "~/./a/b/" } do niwa.file(path, { content = "" }) end',
    'for _, name in { "JQ", "jq", "homebrew/core/jq" } do niwa.brew.formula(name) end',
    'for _, domain in { "-g", "NSGlobalDomain", ".GlobalPreferences.plist" } do',
    '  niwa.defaults(domain, { KeyRepeat = 2 })',
    'end',
  );
  expect(Object.keys(world.states())).toEqual([
    'file:~/a/b',
    'brew.formula:jq',
    'defaults:NSGlobalDomain:KeyRepeat',
  ]);
});

test.each([
  [
    'two values for one key',
    'niwa.dock { autohide = true }',
    'niwa.defaults("com.apple.dock", { autohide = false })',
  ],
  [
    'names that differ by case',
    'niwa.file("~/.zshrc", { content = "a" })',
    'niwa.file("~/.Zshrc", { content = "b" })',
  ],
  [
    'names that differ by Unicode form',
    'niwa.file("~/caf\u00e9", { content = "" })',
    'niwa.file("~/cafe\u0301", { content = "" })',
  ],
  ['a file and a link', 'niwa.file("~/x", { content = "" })', 'niwa.link("~/x", { to = "~/y" })'],
  [
    'a file inside a file',
    'niwa.file("~/x/y", { content = "" })',
    'niwa.file("~/x", { content = "" })',
  ],
])('%s conflict, and both lines are named', (_, first, second) => {
  const world = new World();
  world.config(first, second);
  const { code, stderr } = world.niwa('check');
  expect(code).toBe(1);
  expect(stderr).toContain('conflict');
  expect(stderr).toContain('init.luau:2');
  expect(stderr).toContain('init.luau:3');
});

test('a directory does not occupy its contents', () => {
  const world = new World();
  world.config('niwa.file("~/x/y", { content = "" })', 'niwa.directory("~/x", { mode = "700" })');
  world.apply('--verify');
  expect(world.mode('~/x')).toBe(0o700);
  world.undo();
  expect(world.has('~/x')).toBe(false);
});
