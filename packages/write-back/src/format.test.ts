import { expect, test } from 'vitest';
import { World } from '../../../test/support/world.ts';

test('undo takes back what fmt did, byte for byte', () => {
  const world = new World();
  world.config("niwa.file( '~/a',{content='a'} )");
  const before = world.read('@self/init.luau');
  world.ok('fmt');
  expect(world.read('@self/init.luau')).not.toBe(before);
  expect(world.journal().applies).toMatchObject([{ verb: 'fmt' }]);
  world.undo();
  expect(world.read('@self/init.luau')).toBe(before);
});
