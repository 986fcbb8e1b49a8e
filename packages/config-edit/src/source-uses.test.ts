import { expect, test } from 'vitest';
import { World } from '../../../test/support/world.ts';

function applied(...lines) {
  const world = new World();
  world.write('@self/files/zshrc', 'a');
  world.write('@self/files/d/a', 'a');
  world.write('@self/files/d/b', 'b');
  world.link('@self/files/alias', 'zshrc');
  world.link('@self/files/aliases/deep/rc', '../../zshrc');
  world.link('~/dots', world.repo);
  world.config('niwa.file("~/.zshrc", { source = "@self/files/zshrc" })', ...lines);
  world.apply();
  return world;
}

test.each([
  ['through a link in the repo', 'niwa.file("~/b", { source = "@self/files/alias" })'],
  ['through a link in a folder', 'niwa.file("~/b", { source = "@self/files/aliases" })'],
  ['by a link from outside', 'niwa.link("~/b", { to = "~/dots/files/zshrc" })'],
  [
    'in a command',
    'if false then niwa.run("sh ~/.config/niwa/files/zshrc -x", { creates = "~/c" }) end',
  ],
  ['in another case', 'if false then niwa.file("~/b", { source = "@self/files/Zshrc" }) end'],
])('remove keeps a source that another line reaches %s', (_, line) => {
  const world = applied(line);
  world.ok('remove', '--yes', '~/.zshrc');
  expect([world.has('~/.zshrc'), world.has('@self/files/zshrc')]).toEqual([false, true]);
});

test('remove deletes a source that only an unused link leads to', () => {
  const world = applied();
  world.ok('remove', '--yes', '~/.zshrc');
  expect(world.has('@self/files/zshrc')).toBe(false);
});

test('one file of a folder is not removed while a link leads to its source', () => {
  const world = applied(
    'niwa.file("~/d", { source = "@self/files/d" })',
    'niwa.link("~/b", { to = "~/dots/files/d/a" })',
  );
  expect(world.niwa('remove', '--yes', '~/d/a').output).toContain('would also change link:~/b');
  expect(world.read('~/b')).toBe('a');
});
