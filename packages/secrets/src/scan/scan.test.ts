import { expect, test } from 'vitest';
import { credentials, lookalikes } from '../../../../test/support/credentials.ts';
import { decode, findingsIn, looksLikeCredential } from './scan.ts';

const SAVED_AS = {
  'UTF-8': (text) => Buffer.from(text),
  'CRLF with a BOM': (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}\r\n`),
  'UTF-16LE': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  'UTF-16 with no BOM': (text) => Buffer.from(text, 'utf16le'),
};

const linesIn = (bytes) => Array.from(findingsIn(decode(bytes)).keys(), (index) => index + 1);

test.each(Object.entries(credentials()))(
  '%s: its line is found, however it is saved',
  (_, marked) => {
    const line = marked.split('\n').findIndex((each) => each.startsWith('→')) + 1;
    for (const [how, save] of Object.entries(SAVED_AS))
      expect(linesIn(save(marked.replace('→', ''))), how).toEqual([line]);
  },
);

test.each(lookalikes().map((text, index) => [index, text]))('lookalike %i passes', (_, text) => {
  for (const save of Object.values(SAVED_AS)) expect(linesIn(save(text)), text).toEqual([]);
});

test('what is said of a credential does not depend on its value', () => {
  const said = (seed) =>
    Object.values(credentials(seed)).map((text) => findingsIn(text.replace('→', '')));
  expect(said(1)).toEqual(said(0));
});

test('a block that never ends, or bytes that are not text, hide no token', () => {
  const line = credentials()['.yarnrc.yml'].slice(1);
  expect(linesIn(Buffer.from(`-----BEGIN CERTIFICATE-----\n${line}`))).toEqual([2]);
  expect(linesIn(Buffer.from(`\0\0\0${line}`))).toEqual([1]);
});

test('a value is judged with its name', () => {
  const hex = '5f3a'.repeat(8);
  const names = ['API Key', 'com.example.app:syncToken', 'lastCommit', 'NSWindow Frame'];
  expect(names.map((name) => looksLikeCredential(name, hex))).toEqual([true, true, false, false]);
  expect(looksLikeCredential('askForPassword', 'true')).toBe(false);
  expect(looksLikeCredential('notes', `one\ntoken = ${hex}`)).toBe(true);
});

// In quadratic time, each of these would take far longer than a test may.
test.each([
  'a',
  ' ',
  'key=one_of_very_many=',
  'key "one of many ',
  'eyJ-',
  '://a:',
  'aB3 ',
  '\\n',
  '\\',
  'login a ',
  '<key>a</key>',
])('a megabyte of %j is scanned to its end', (unit) => {
  const text = `key ${unit.repeat(2 ** 20 / unit.length)} ${credentials()['.git-credentials']}`;
  expect(linesIn(Buffer.from(text))).toEqual([1]);
});
