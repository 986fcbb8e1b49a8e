import { expect, test } from 'vitest';
import { Digests } from './digests.ts';

function run(kept, stats) {
  const hashed = [];
  const digest = (path) => String(hashed.push(path)).repeat(64);
  const digests = new Digests({ now: () => new Date(10_000), files: { digest } }, kept);
  const answers = Object.entries(stats).map(([path, signature]) =>
    digests.of(path, { signature, size: 0, changed: 0 }).charAt(0),
  );
  return { hashed, answers, kept: digests.toKeep };
}

test('a digest is kept for one path under one whole signature, and only while it is asked for', () => {
  const { kept } = run(undefined, { '/a\nb': '1:10', '/c': '2:10', '/d': '3:10' });
  const second = run(kept, { '/e': '3:10', '/c': '2:1', '/a\nb': '1:10' });
  expect([second.hashed, second.answers]).toEqual([
    ['/e', '/c'],
    ['1', '2', '1'],
  ]);
  expect(run(second.kept, { '/a\nb': '1:10', '/c': '2:1', '/d': '3:10' }).hashed).toEqual(['/d']);
  expect(run(second.kept, { '/e': '3:10' })).toEqual({
    hashed: [],
    answers: ['1'],
    kept: undefined,
  });
});
