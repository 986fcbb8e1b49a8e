import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadParser } from './syntax.ts';

const CONFIG = fs
  .readFileSync(new URL('../../../test/fixtures/every-call.luau', import.meta.url), 'utf8')
  .slice(0, 1200)
  .replace(/[^\n]*$/, '');

const shapeOf = (node) =>
  `${node.type} ${node.startIndex} ${Object.values(node.endPosition)} (${node.children.map(shapeOf)})`;

test('a text has the same tree whatever was parsed before it', async () => {
  const parse = await loadParser();
  const piece = fc.constantFrom(
    '',
    'x',
    ' ',
    '\n',
    '\r\n',
    '"é😀"',
    '--',
    '--[[',
    '{',
    ', a = 1',
    'f()',
  );
  fc.assert(
    fc.property(fc.nat(CONFIG.length), fc.nat(12), piece, (at, cut, added) => {
      const text = CONFIG.slice(0, at) + added + CONFIG.slice(at + cut);
      // A tree with an error is not kept.
      parse('(', () => {});
      const afresh = parse(text, shapeOf);
      expect(parse(CONFIG, (chunk) => chunk.hasError)).toBe(false);
      expect(parse(text, shapeOf)).toBe(afresh);
    }),
    { seed: 1, numRuns: 150 },
  );
});
