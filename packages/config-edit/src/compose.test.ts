import { expect, test } from 'vitest';
import { renderPassages } from './compose.ts';

const app = (name, id) => ({
  form: { call: 'mas.app', args: [], fields: { [name]: id }, shared: true },
});

test('two entries with one name go into separate tables', () => {
  expect(renderPassages([app('Keynote', 1), app('Numbers', 2), app('Keynote', 3)])).toBe(
    'niwa.mas.app {\n  Keynote = 1,\n  Numbers = 2,\n}\n\nniwa.mas.app {\n  Keynote = 3,\n}',
  );
});
