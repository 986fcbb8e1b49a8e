import { expect, test } from 'vitest';
import { lastLines } from './diagnostic.ts';

test("the first line keeps its indent, by which git's status tells an edit from a staged one", () => {
  expect(lastLines('\n \n M a\n M b\n')).toBe(' M a\n M b');
  expect(lastLines(' \n')).toBeUndefined();
});

test('long output is cut between lines or words, unless there is only one', () => {
  const long = 'a'.repeat(3000);
  expect(lastLines(`${long} b\n c\n`)).toBe(' c');
  expect(lastLines(`${long} b c\n`)).toBe('b c');
  expect(lastLines(long)).toHaveLength(2000);
});
