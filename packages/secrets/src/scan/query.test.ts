import { expect, test } from 'vitest';
import { holdsQuerySecret } from './query.ts';

test.each([
  ['token=abc', true],
  ['v=2&private_token=abc', true],
  ['accessToken=abc', true],
  ['api%5Fkey=abc', true],
  ['password=abc', true],
  ['sv=2024&sig=abc', true],
  ['X-Amz-Signature=abc', true],
  [`key=${'7fQz'.repeat(5)}`, true],
  ['key=latest', false],
  ['token=', false],
  ['raw=true&ref=main', false],
  [`export=download&id=${'7fQz'.repeat(8)}`, false],
  [`sha256=${'7f'.repeat(32)}`, false],
  ['design=2', false],
])('?%s holds a credential: %s', (query, holds) => {
  expect(holdsQuerySecret(`https://example.invalid/token/a.zip?${query}`)).toBe(holds);
});
