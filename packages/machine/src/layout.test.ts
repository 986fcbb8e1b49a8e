import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createLayout } from './layout.ts';

test('a path comes to the same as it does when it is normalised in full', () => {
  const parts = fc.array(fc.constantFrom('', '.', '..', '...', '.a', 'a.', 'b'), { maxLength: 5 });
  const { abbreviate, locate } = createLayout({ env: { HOME: '/home/me' } });
  fc.assert(
    fc.property(fc.constantFrom([], [''], ['~']), parts, (start, rest) => {
      const file = [...start, ...rest].join('/');
      expect(abbreviate(file)).toBe(path.normalize(file).replace(/(?<=.)\/$/, ''));
      expect(locate(`~/${rest.join('/')}`)).toBe(path.join('/home/me', rest.join('/')));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
