import { expect, test } from 'vitest';
import { formatVariant, parseVariant } from './gvariant.ts';

test.each([
  ['-1.5e3', 'd', -1500, '-1500'],
  ['0x1e', 'u', 30, '30'],
  ['int64 -7', 'x', -7, '-7'],
  [`"it's\\t\\U0001f600"`, 's', "it's\t😀", "'it\\'s\t😀'"],
  ["('true',)", '(s)', ['true'], "('true',)"],
  ["[(@as [], (1, ']'))]", 'a(as(is))', [[[], [1, ']']]], "[([], (1, ']'))]"],
])('%s is read, and written as a %s', (text, type, value, written) => {
  expect([parseVariant(text), formatVariant(value, type)]).toEqual([value, written]);
});

test.each([
  ...[
    '',
    "'open",
    '[1',
    '[1 2]',
    '[1)',
    '1 2',
    '010',
    '9007199254740993',
    '1e999',
    "'\\U001fffff'",
  ],
  ...["@ms 'a'", "{'a': 1}", '<1>', "b'a'", '[byte 0x01]', '['.repeat(100_000)],
])('what Luau cannot say, or is no value, is not read (%#)', (text) => {
  expect(parseVariant(text)).toBeUndefined();
});

test.each([
  [1.5, 'i'],
  ['true', 'b'],
  [[1], 'ay'],
  [[1, 2], '(i)'],
  [[], 's'],
])('%j is no %s', (value, type) => {
  expect(formatVariant(value, type)).toBeUndefined();
});
