import { expect, test } from 'vitest';
import { isUnfitToShow, maskCredentials, maskedLines } from './mask.ts';

const MASK = '(a credential, not shown)';
const TOKEN = ['ghp', 'a1B2'.repeat(30)].join('_');
const KEY = [
  '-----BEGIN OPENSSH PRIVATE',
  'KEY-----\nbody\n-----END OPENSSH PRIVATE KEY-----',
].join(' ');

test.each([
  [`bad ${TOKEN} here`, 'bad # here'],
  [
    "unable to access 'https://me:p@ss@example.invalid/a'",
    "unable to access 'https://#@example.invalid/a'",
  ],
  ['https://abc@example.invalid/a', 'https://#@example.invalid/a'],
  ['postgres://me:mysecret@example.invalid', 'postgres://#@example.invalid'],
  [
    'https://example.invalid/a?v=1&sig=abc&b=2 failed',
    'https://example.invalid/a?v=1&sig=#&b=2 failed',
  ],
  ['got password = "plum (tree) 42" at the end', 'got password = "#" at the end'],
  ['$ tool --password plumTree42 --quiet', '$ tool --password # --quiet'],
  ['client secret = plumTree42', 'client secret = #'],
  [`before\n${KEY}\nafter`, 'before\n#\n#\n#\nafter'],
])('masks only the credential in %j', (text, expected) => {
  const masked = expected.replaceAll('#', MASK);
  expect(maskCredentials(text)).toBe(masked);
  expect(maskCredentials(masked)).toBe(masked);
});

test.each([
  'ssh://git@example.invalid/a',
  'https://example.invalid/@scope/name?v=2',
  'Run `niwa add secret oauth2-client`.',
  'the secret "oauth2-client" is missing',
  'sudo: a password is required',
])('leaves %j as it is', (text) => {
  expect(maskCredentials(text)).toBe(text);
});

test('a value is judged with its name', () => {
  expect(['password', 'label'].map((name) => isUnfitToShow(name, 'plumtree'))).toEqual([
    true,
    false,
  ]);
});

test("a file's line is masked whole, unless it is marked as allowed", () => {
  const lines = [
    'a',
    `b("${TOKEN}")`,
    `c("${TOKEN}") -- niwa:allow`,
    'd("https://e.invalid?sig=f")',
  ];
  expect(maskedLines(Buffer.from(lines.join('\r\n')))).toEqual(['a', MASK, lines[2], MASK]);
});
