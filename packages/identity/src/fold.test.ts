import { expect, test } from 'vitest';
import { Fold } from './fold.ts';
import { Kinds } from './identity.ts';
import { pickTarget } from './targets.ts';

const kinds = new Kinds([
  {
    name: 'k',
    identity: { normalise: (key) => key.toLowerCase() },
    read: { holds: (claim, state) => claim.spec.value === state.spec.value },
  },
]);

function fold(...declarations) {
  const folded = new Fold(kinds);
  for (const [index, { value, host = false, optional, ...extra }] of declarations.entries()) {
    const location = { file: 'f', line: index + 1 };
    folded.add({
      kind: 'k',
      key: 'Key',
      spec: { value, ...extra },
      optional,
      location,
      unit: { name: 'u', host },
    });
  }
  const conflicts = folded.conflicts.map(({ related, location }) => [related.line, location.line]);
  return { winner: folded.resources.get('k:key').winner, conflicts };
}

test('a fold is optional only if every line says so, and keeps what any line adds', () => {
  const { winner, conflicts } = fold({ value: 1, optional: true }, { value: 1, restart: 'App' });
  expect(conflicts).toEqual([]);
  expect(winner).toMatchObject({
    optional: false,
    spec: { value: 1, restart: 'App' },
    location: { line: 1 },
  });
});

test.each([
  [[{ value: 1 }, { value: 2, host: true }], []],
  [[{ value: 2, host: true }, { value: 1 }], []],
  [
    [
      { value: 2, host: true },
      { value: 3, host: true },
    ],
    [[1, 2]],
  ],
  [[{ value: 1 }, { value: 2, host: true }, { value: 3 }], [[1, 3]]],
])(
  'a host wins wherever it stands, but settles no quarrel between equals: %j',
  (lines, expected) => {
    const { winner, conflicts } = fold(...lines);
    expect([winner.spec.value, conflicts]).toEqual([2, expected]);
  },
);

test('an exact target beats the longer names that contain it', () => {
  const pick = (target) => pickTarget(target, ['k:git', 'k:git-delta'], kinds, { message: 'none' });
  expect([pick('GIT'), pick('delta')]).toEqual(['k:git', 'k:git-delta']);
  expect(() => pick('gi')).toThrow('could mean 2 resources');
  expect(() => pick('svn')).toThrow('none');
});
