import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

/** A committed config on a Mac whose upgrade has taken the tools, and left git's shim. */
function upgradedMac() {
  const world = new World();
  world.config('niwa.command_line_tools()');
  world.commit();
  world.faults({ bare: true });
  return world;
}

test('doctor fails, and names the tools', () => {
  const world = upgradedMac();
  const { code, stdout } = world.niwa('doctor');
  expect([code, stdout.includes('Command Line Tools'), world.has('~/dialogs')]).toEqual([
    1,
    true,
    false,
  ]);
});

test('apply --yes names the tools, and its remedy puts them back', () => {
  const world = upgradedMac();
  expect(world.niwa('apply', '--yes').stderr).toMatch(/Command Line Tools.*--dirty/s);
  world.apply('--dirty');
  world.apply();
  expect(world.has('~/dialogs')).toBe(false);
});
