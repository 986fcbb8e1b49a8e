import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

test('showing a folder keeps its other flags and its label, and only what is outside home needs root', () => {
  const world = new World();
  const library = world.path('~/Library');
  const info = (flags) => `${'00'.repeat(8)}${flags}${'00'.repeat(22)}`;
  world.write('~/Library/a', '');
  world.write(`${world.etc}/a`, '');
  world.write(`${world.env.STAND_INS}/flags`, JSON.stringify({ [library]: ['uchg', 'hidden'] }));
  world.write(`${world.env.STAND_INS}/finder-info`, JSON.stringify({ [library]: info('440c') }));
  world.config(
    'niwa.hidden(niwa.home .. "/Library", false)',
    'niwa.hidden("~/nothing", true)',
    'niwa.hidden("/etc/a", true)',
  );
  world.states();
  expect(world.calls()).toHaveLength(1);

  const { code, output } = world.niwa('apply', '--yes', '--no-privileged');
  expect([code, output.includes('~/nothing is not there')]).toEqual([1, true]);
  expect([world.memory('flags'), world.memory('finder-info')]).toEqual([
    { [library]: ['uchg'] },
    { [library]: info('040c') },
  ]);
});
