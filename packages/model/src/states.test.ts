import { expect, test } from 'vitest';
import { decide, PRESENCE_ROWS } from './states.ts';

const combinations = (names) =>
  Array.from({ length: 2 ** names.length }, (_, bits) =>
    Object.fromEntries(names.map((name, index) => [name, (bits & (1 << index)) !== 0])),
  );
const COMPARISONS = combinations([
  'actualIsDeclared',
  'actualIsAcknowledged',
  'declaredIsAcknowledged',
  'precious',
]);

test('each combination of presence has exactly one row', () => {
  const rows = PRESENCE_ROWS.map(({ when }) => when);
  expect(rows).toHaveLength(8);
  expect(rows).toEqual(
    expect.arrayContaining(combinations(['declared', 'actual', 'acknowledged'])),
  );
});

test('nothing that is undeclared is ever acted on', () => {
  for (const presence of combinations(['actual', 'acknowledged'])) {
    for (const comparison of COMPARISONS) {
      expect(decide({ ...presence, declared: false }, comparison).apply).not.toBe('act');
    }
  }
});

test('something precious is replaced only while it is what niwa acknowledged', () => {
  for (const acknowledged of [true, false]) {
    for (const comparison of COMPARISONS.filter(({ precious }) => precious)) {
      const { apply } = decide({ declared: true, actual: true, acknowledged }, comparison);
      const ours = acknowledged && comparison.actualIsAcknowledged;
      expect(apply === 'act').toBe(ours && !comparison.actualIsDeclared);
    }
  }
});
