import { expect, test } from 'vitest';
import { tellingParts } from './telling-parts.ts';

const isFound = (secret, copy) =>
  tellingParts(secret).some((part) => Buffer.from(copy).includes(part));

test.each([
  ["Apple's JSON", 'Wq7/plum&41', '"Wq7\\/plum&41"'],
  ["Go's JSON", 'Wq7/plum&41', '"Wq7/plum\\u002641"'],
  ["Python's JSON", 'grüne-Wiese', '"gr\\u00fcne-Wiese"'],
  ["PHP's JSON", 'grüne/Wiese', '"gr\\u00fcne\\/Wiese"'],
  ["a shell's single quotes", "it's a plum", `'it'"'"'s a plum'`],
  ["a shell's double quotes", 'a $plum "41"', '"a \\$plum \\"41\\""'],
  ["a shell's bare word", 'a $plum 41', 'a\\ \\$plum\\ 41'],
  ["YAML's single quotes", "it's a plum", "'it''s a plum'"],
  ['a form', "it's a plum", '?x=it%27s+a+plum'],
  ["XML's attribute", `it's "a" plum`, 'x="it&apos;s &quot;a&quot; plum"'],
  ['a binary property list', 'grüne', Buffer.from('650067007200fc006e0065', 'hex')],
])('a secret is recognised in %s', (_, secret, copy) => {
  expect(isFound(secret, copy)).toBe(true);
});

const SEALED_FILE = [
  '#!/bin/sh',
  'NODE_ENV=production',
  'export AWS_REGION=eu-central-1',
  'region = eu-central-1',
  'users:',
  '  server: https://k8s.example.org:6443',
  'KEY_FILE=~/.ssh/id_ed25519',
  'DB_PASSWORD=mysecret2024',
  'STORE=Zk3jd92KdlqpW0xm4Tq8',
  '4f7k2-9x1mq',
];

test("of a sealed file's lines, only those with a password or a random word are secret", () => {
  expect(SEALED_FILE.filter((line) => isFound(SEALED_FILE.join('\n'), line))).toEqual(
    SEALED_FILE.slice(-3),
  );
});

test('a password on the first of several lines is secret, however plain', () => {
  expect(isFound('orchard\nlogin: me\n', 'it is orchard')).toBe(true);
});
