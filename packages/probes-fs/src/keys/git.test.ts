import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

function machine(...lines) {
  const world = new World({ platform: 'linux' });
  world.config(...lines);
  return world;
}

test('add keys takes nothing from an included file', () => {
  const world = machine();
  world.write('~/.private', '[http]\n\tproxy = employer.example\n');
  world.write('~/.gitconfig', '[include]\n\tpath = ~/.private\n');
  world.ok('add', 'keys', '~/.gitconfig');
  expect(world.states()).toEqual({ 'gitconfig:~/.gitconfig:include.path': 'in-sync' });
});

test.each(['~/.private', '.private'])('a key is set in a file that includes %s', (path) => {
  const world = machine('niwa.gitconfig { ["pull.rebase"] = true }');
  world.write('~/.private', '[pull]\n\trebase = true\n');
  world.write('~/.gitconfig', `[include]\n\tpath = ${path}\n`);
  world.apply();
  expect(world.read('~/.gitconfig')).toBe(`[include]\n\tpath = ${path}\n[pull]\n\trebase = true\n`);
});

test('a second value is drift, and pull takes both in their order', () => {
  const world = machine('niwa.gitconfig { ["safe.directory"] = "/b" }');
  world.apply();
  world.git('config', '--global', '--add', 'safe.directory', '/a');
  expect(world.states()).toEqual({ 'gitconfig:~/.gitconfig:safe.directory': 'drift' });
  world.ok('pull', '--all');
  expect(world.read('@self/init.luau')).toContain('["safe.directory"] = { "/b", "/a" }');
  world.ok('plan');
});
