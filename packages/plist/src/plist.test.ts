import { Real, real, tag, untag } from '@niwa/model';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatPlist, PlistError, parsePlist } from './index.ts';

const { value: anyValue } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.boolean(),
    fc.maxSafeInteger(),
    fc.bigInt(2n ** 53n, 2n ** 64n - 1n),
    fc.double().map(real),
    fc.string({ unit: 'binary' }),
    fc.uint8Array(),
    fc.nat().map((seconds) => new Date(seconds * 1000)),
    fc.array(tie('value'), { maxLength: 4 }),
    fc
      .array(fc.tuple(fc.oneof(fc.string(), fc.constant('__proto__')), tie('value')), {
        maxLength: 4,
      })
      .map(Object.fromEntries),
  ),
}));

/** A binary property list of these objects, with one-byte offsets and references. */
function binary(...objects) {
  const offsets = objects.map((_, index) => 8 + objects.slice(0, index).flat().length);
  const trailer = Buffer.alloc(32);
  trailer.set([1, 1], 6);
  trailer[15] = objects.length;
  trailer[31] = 8 + objects.flat().length;
  return Buffer.concat([
    Buffer.from('bplist00'),
    Buffer.from([...objects.flat(), ...offsets]),
    trailer,
  ]);
}

test('every value survives XML and the journal with its type', () => {
  const property = fc.property(anyValue, (value) => {
    expect(tag(parsePlist(formatPlist(value)))).toEqual(tag(value));
    expect(tag(untag(tag(value)))).toEqual(tag(value));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('XML as people write it is read', () => {
  const text =
    '\uFEFF<?xml version="1.0"?>\r\n<!-- <a> -->\r\n<plist><array><real> 48 </real><integer>-0x10</integer>' +
    '<string>&#x41;&#66;<![CDATA[<&]]>&quot;</string><true></true><string /></array></plist>\r\n';
  expect(parsePlist(Buffer.from(text))).toStrictEqual([new Real(48), -16, 'AB<&"', true, '']);
});

test('integers under eight bytes are unsigned', () => {
  expect(parsePlist(binary([0xa2, 1, 2], [0x10, 0xff], [0x13, ...Array(8).fill(0xff)]))).toEqual([
    255, -1,
  ]);
});

test.each([
  ['nothing', Buffer.alloc(0)],
  ['a cut XML file', formatPlist({ a: 'text' }).slice(0, -20)],
  ['a cut binary file', binary([0x51, 0x61]).subarray(0, -3)],
  ['a list that holds itself', binary([0xa1, 0])],
  [
    'a tree that doubles at each level',
    binary(...Array.from({ length: 30 }, (_, n) => [0xa2, n + 1, n + 1]), [0x09]),
  ],
  ['33 levels', `${'<array>'.repeat(33)}${'</array>'.repeat(33)}`],
  ['a key with no value', '<dict><key>a</key></dict>'],
])('%s is refused', (_, input) => {
  expect(() => parsePlist(input)).toThrow(PlistError);
});
