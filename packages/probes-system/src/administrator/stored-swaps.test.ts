import { inverse, swapped } from '@niwa/files';
import { expect, test } from 'vitest';
import { swapsIn } from './stored-swaps.ts';

test.each([
  ['', 'a'],
  ['c\n', 'a\nc\n'],
])('the swaps of niwa 0.2, which name no place, are taken back with %j added', (added, text) => {
  const swaps = swapsIn({ HostsEdited: { swaps: [['a', 'a\nb\n']] } });
  expect(swapped(`a\nb\n${added}`, inverse(swaps))).toBe(text);
});
