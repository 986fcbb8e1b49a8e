import { expect, test } from 'vitest';
import { pinOf, withPin } from './lock.ts';

test('a pin is found in any letter case, and the first spelling wins', () => {
  const table = { 'Acme/Tool': 1, 'acme/tool': 2 };
  expect(['ACME/tool', 'constructor'].map((key) => pinOf(table, key))).toEqual([1, undefined]);
});

test('a new pin is found in the lock that has it, and not in the one before', () => {
  const before = { mise: { Node: { version: '1' } } };
  expect(pinOf(before.mise, 'node')).toEqual({ version: '1' });
  const after = withPin(before, 'mise', 'node', { version: '2' });
  expect([before, after].map(({ mise }) => pinOf(mise, 'NODE').version)).toEqual(['1', '2']);
});
