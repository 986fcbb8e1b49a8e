import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

test('an App Store app that cannot be had fails alone, or not at all if it is optional', () => {
  const world = new World();
  const rest = ['niwa.mas.app { Xcode = 497799835 }', 'niwa.brew.formula "jq"'];
  world.config('niwa.mas.app { Paid = 1 }', ...rest);
  expect(world.niwa('apply', '--yes').code).toBe(1);
  expect(Object.values(world.states())).toEqual(['pending', 'in-sync', 'in-sync']);
  world.config('niwa.mas.app({ Paid = 1 }, { optional = true })', ...rest);
  expect(world.apply().stdout).toMatch(/failed +mas:1 .*the run went on/);
});
