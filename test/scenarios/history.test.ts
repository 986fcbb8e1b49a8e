import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

test('history names each entry after the verb that made it', () => {
  const world = new World();
  world.config('niwa.mise.tool { node = "system" }');
  world.write('~/b', 'two');
  world.write('~/Brewfile', 'brew "jq"\n');
  world.ok('update');
  world.config('niwa.file("~/a", { content = "one" })');
  world.apply();
  world.write('~/a', 'by hand');
  world.ok('pull', '--all');
  world.ok('add', 'file', '~/b');
  world.ok('forget', '~/b');
  world.ok('remove', '--yes', '~/a');
  world.ok('import', world.path('~/Brewfile'));
  world.program('tweak', 'defaults write com.apple.dock tilesize -int 30');
  world.ok('capture', '--all', '--', 'tweak');
  expect(world.ok('history').stdout.match(/^\S+/gm).reverse()).toEqual(
    'update apply pull add forget remove import capture'.split(' '),
  );
});
