import fs from 'node:fs';
import { expect, test } from 'vitest';
import {
  diffLockfiles,
  LockfileError,
  parseLockfile,
  serializeLockfile,
  validateLockfile,
} from './index.ts';

const SAMPLE = fs.readFileSync(
  new URL('../../../test/fixtures/niwa.lock', import.meta.url),
  'utf8',
);
const HASH = 'a'.repeat(64);

test('a lock of niwa 0.1 is written back byte for byte, however it was saved', () => {
  for (const text of [SAMPLE, `\uFEFF${SAMPLE.replaceAll('\n', '\r\n')}\r\n# mine`]) {
    expect(serializeLockfile(parseLockfile(text))).toBe(SAMPLE);
  }
});

test('a missing file is an empty lock, which is the header alone', () => {
  expect(serializeLockfile(parseLockfile(undefined))).toBe(
    SAMPLE.slice(0, SAMPLE.indexOf('niwa = ')),
  );
});

test('assets and awkward names survive', () => {
  const lock = {
    niwa: '0.2.0',
    github_release: {
      'a/b': {
        version: '1',
        sha256: HASH,
        tag: 'v1',
        assets: { 'linux-x64': { name: 'b "x"\\.zip', sha256: HASH } },
      },
    },
    mise: { 'npm:@a/b': { version: '2' }, 10: { version: '3' } },
    use: {},
  };
  expect(parseLockfile(serializeLockfile(lock))).toEqual(lock);
});

test.each([
  ['a bad hash', SAMPLE.replace('41ac', 'XX'), 'invalid', 15],
  [
    "a hash that is not its Apple-silicon asset's",
    SAMPLE.replace(
      '\n\n[mise',
      `\nassets.darwin-arm64 = { name = "a", sha256 = "${HASH}" }\n[mise`,
    ),
    'invalid',
    7,
  ],
  ['a missing field', SAMPLE.replace('version = "0.44.1"\n', ''), 'invalid', 5],
  ['a number for a version', SAMPLE.replace('"22.11.0"', '22'), 'invalid', 10],
  ['a cut string', SAMPLE.replace('"v1"', '"v1'), 'syntax', 13],
  ['a merge conflict', SAMPLE.replace('[mise', '<<<<<<< HEAD\n[mise'), 'syntax', 9],
  ['a newer writer', SAMPLE.replace('0.1.2', '0.10.0').replace('41ac', 'XX'), 'newer', 3],
  ['5 MB', '#'.repeat(5 * 2 ** 20), 'too-large', 1],
])('%s is refused with its line', (_, text, code, line) => {
  expect(() => parseLockfile(text)).toThrow(LockfileError);
  expect(validateLockfile(text)).toMatchObject([{ code, line }]);
});

test('an unknown key is read past, and only validation names it', () => {
  const text = SAMPLE.replace('ref =', 'reff = "x"\nref =');
  expect(parseLockfile(text)).toEqual(parseLockfile(SAMPLE));
  expect(validateLockfile(text)).toMatchObject([{ code: 'unknown-key', line: 13 }]);
});

test('a diff names each pin, and a hash that moved under one version', () => {
  const next = SAMPLE.replace('9f2c', '0000')
    .replace('mise.node', 'mise.go')
    .replace('e5b19d7', 'abcdef0');
  expect(
    diffLockfiles(parseLockfile(SAMPLE), parseLockfile(next)).map(
      ({ change, name, summary }) => `${change} ${name} ${summary}`,
    ),
  ).toEqual([
    'changed jesseduffield/lazygit 0.44.1, but with another hash',
    'added go 22.11.0',
    'removed node 22.11.0',
    'changed github:stefan/niwa-rust v1 (e5b19d7) → v1 (abcdef0)',
  ]);
});

test('clones and downloads are read, written back, checked and compared', () => {
  const text = `${SAMPLE}
[git."~/a \\"b\\""]
url = "https://example.invalid/a"
ref = "main"
commit = "${'1'.repeat(40)}"

[download."https://example.invalid/b"]
sha256 = "${HASH}"
`;
  expect([serializeLockfile(parseLockfile(text)), validateLockfile(text)]).toEqual([text, []]);
  expect(validateLockfile(text.replace('1111', ''))).toMatchObject([{ code: 'invalid', line: 20 }]);
  expect(validateLockfile(text.replace('"https://example.invalid/a', '"--x'))).toMatchObject([
    { line: 18 },
  ]);
  const next = text
    .replace('1111', '2222')
    .replace('invalid/a', 'invalid/c')
    .replace('aaaa', 'bbbb');
  const changes = (from, to) =>
    diffLockfiles(parseLockfile(from), parseLockfile(to)).map(({ summary, rehashed }) => [
      summary,
      rehashed,
    ]);
  expect(changes(text, next)).toEqual([
    ['main (111111111111) → main (222211111111), now from https://example.invalid/c', false],
    ['sha256 aaaaaaaaaaaa → sha256 bbbbaaaaaaaa', false],
  ]);
  expect(changes(SAMPLE, text)).toHaveLength(2);
});

const [A, B] = ['a'.repeat(64), 'b'.repeat(64)];
const release = (sha256, assets = {}) =>
  `[github_release."o/r"]\nversion = "1"\nsha256 = "${sha256}"\n${Object.entries(assets)
    .map(([platform, hash]) => `assets.${platform} = { name = "x", sha256 = "${hash}" }\n`)
    .join('')}`;
const shared = (commit, sha256) =>
  `[use.m]\nref = "main"\ncommit = "${commit}"\nsha256 = "${sha256}"`;

test.each([
  ['an asset that a pin of 0.1 did not hash', release(A), release(B, { 'darwin-arm64': B }), true],
  [
    "an Intel Mac's pin of 0.1, upgraded",
    release(A),
    release(B, { 'darwin-arm64': B, 'darwin-x64': A }),
    false,
  ],
  ['one platform swapped', release(A, { 'linux-x64': A }), release(A, { 'linux-x64': B }), true],
  ['one commit, written longer', shared('abcd', A), shared('abcde', B), true],
  ['a branch that moved', shared('abcd', A), shared('1234', B), false],
])('whether %s is rehashed', (_, before, after, rehashed) => {
  expect(diffLockfiles(parseLockfile(before), parseLockfile(after))).toMatchObject([{ rehashed }]);
});
