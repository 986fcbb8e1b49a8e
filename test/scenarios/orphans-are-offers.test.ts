import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

const FILE = (name) => `niwa.file("~/${name}", { content = "x" })`;

test('a deleted line is listed, says if the file was edited, and removes nothing', () => {
  const world = new World();
  world.config(FILE('a'), FILE('b'));
  world.apply();
  world.write('~/b', 'edited');
  world.config();

  expect(world.ok('plan').stdout).toMatch(
    /orphan +file:~\/a +can be removed\n +orphan +file:~\/b +edited/,
  );
  world.apply('--force');
  expect([world.read('~/a'), world.read('~/b')]).toEqual(['x', 'edited']);
});

test('a rename that changes only the case offers a removal only where the disk has two files', () => {
  const world = new World();
  world.config(FILE('.zshrc'));
  world.apply();
  world.config(FILE('.Zshrc'));
  const orphans = world.has('~/.Zshrc') ? [] : ['file:~/.zshrc'];
  expect(world.json('plan').orphans).toEqual(orphans);
  world.apply();
  expect(Object.keys(world.journal().acknowledged).sort()).toEqual(['file:~/.Zshrc', ...orphans]);
});

test.each([
  ['has a syntax error', (world) => world.module('modules/m.luau', 'if then')],
  ['throws', (world) => world.module('modules/m.luau', 'error("no")')],
  ['is missing', (world) => world.remove('@self/modules/m.luau')],
])('nothing is an orphan when a module inside pcall %s', (_, spoil) => {
  const world = new World();
  world.config('pcall(require, "@self/modules/m")');
  world.module('modules/m.luau', FILE('a'));
  world.apply();
  spoil(world);
  expect(world.json('plan').orphans).toEqual([]);
  expect(world.ok('plan').stdout).toContain('did not load');
});

test('what only a new machine would declare is no orphan', () => {
  const world = new World();
  world.config(
    `if ${FILE('a')}.changed then ${FILE('b')} end`,
    `if not niwa.exists("~/c") then ${FILE('c')} end`,
  );
  world.apply('--verify');
  expect(world.json('plan')).toMatchObject({ resources: 1, orphans: [] });
});

test('a line rewritten from an alias to the real name leaves no orphan', () => {
  const world = new World();
  world.config('niwa.brew.formula "gpg"');
  world.apply('--verify');
  world.config('niwa.brew.formula "gnupg"');
  expect(world.json('plan')).toMatchObject({ pending: 0, orphans: [] });
});

test('a folder in use only loses its acknowledgement', () => {
  const world = new World();
  world.config('niwa.directory("~/code")');
  world.apply();
  world.write('~/code/work', '');
  world.config();
  expect(world.json('plan').orphans).toEqual([]);
  world.apply();
  expect(world.journal().acknowledged).toEqual({});
});
