import { expect, test } from 'vitest';
import { LIMIT_CASES } from '../support/limits.ts';
import { World } from '../support/world.ts';

// The script's clock and its memory have their tests among the mistakes that a config can make.
const cases = Object.entries(LIMIT_CASES).filter(([name]) => !name.startsWith('script'));

test.each(cases)('past the limit on %s, niwa refuses and names it', (_, { prepare, message }) => {
  const world = new World({ spawns: true });
  prepare(world);
  const { code, output } = world.niwa('apply', '--yes');
  expect(code).toBe(1);
  expect(output).toMatch(message);
  expect(world.journal().applies).toEqual([]);
});
