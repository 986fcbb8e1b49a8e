import { expect, test } from 'vitest';
import { layOut } from './lay-out.ts';

test('a wide type breaks at the commas of its tables, and at no others', () => {
  const name = 'n'.repeat(50);
  expect(layOut('f: ({ a: string, b: string }) -> (),', '  ')).toBe(
    '  f: ({ a: string, b: string }) -> (),',
  );
  expect(
    layOut(
      `f: (l: { string }, o: { ${name}: "}," | { x: A, y: B }, g: (a: A, b: B) -> () }?) -> R,`,
      '  ',
    ),
  ).toBe(
    [
      '  f: (l: { string }, o: {',
      `    ${name}: "}," | { x: A, y: B },`,
      '    g: (a: A, b: B) -> (),',
      '  }?) -> R,',
    ].join('\n'),
  );
});
