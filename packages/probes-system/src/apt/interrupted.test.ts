import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

test('an install that dpkg died in is finished by the next apply', () => {
  const world = new World();
  world.env.NIWA_PLATFORM = 'linux';
  world.config('niwa.apt.package "jq"');
  world.faults({ dpkgDies: 'jq' });
  expect(world.niwa('apply', '--yes').code).toBe(1);
  world.faults({});
  world.apply('--verify');
  expect(world.memory('dpkg')).toEqual({ jq: 'installed' });
});
