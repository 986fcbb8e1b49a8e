import fs from 'node:fs';
import { Real } from '@niwa/model';
import { expect, test } from 'vitest';
import { formatJournal, parseJournal, withoutHistory } from './codec.ts';
import { readLedger } from './ledger.ts';
import { formatHeader, formatRecord } from './log.ts';
import { formatStamp, parseStamp } from './stamp.ts';

const FIXTURE = new URL('../../../test/fixtures/journal-0.1-every-shape.json', import.meta.url);

test('a journal of niwa 0.1 is written back byte for byte', () => {
  const text = fs.readFileSync(FIXTURE, 'utf8');
  expect(String(formatJournal(parseJournal(text, 'journal.json')))).toBe(text);
});

test('fields of a later version survive, as do whole reals and long integers', () => {
  const spec =
    '{"List":[{"Float":48.0},{"Int":-9007199254740993},{"Str":"{\\"Int\\":12345678901234567}"}]}';
  const text = `{"schema":1,"acknowledged":{"a:b":{"spec":${spec},"x":1}},"applies":[{"id":1,"steps":[{"identity":"a:b","effect":"New","y":2}],"z":3}],"declined":[],"w":4}`;
  const journal = parseJournal(text, 'journal.json');
  expect(journal.acknowledged.get('a:b').spec).toStrictEqual([
    new Real(48),
    -9007199254740993n,
    '{"Int":12345678901234567}',
  ]);
  expect(String(formatJournal(journal)).replace(/\s/g, '')).toBe(text);
});

function ledgerOf(files, options?) {
  const machine = {
    paths: { state: '' },
    files: {
      stat: (path) => (path in files || path === '/' ? {} : undefined),
      follow: (path) => (path in files || path === '/' ? {} : undefined),
      read: (path) => Buffer.from(files[path]),
    },
  };
  return readLedger(machine, (identity) => identity, options);
}

const intent = (identity) =>
  formatRecord({
    type: 'intent',
    direction: 'apply',
    identity,
    entry: 1,
    step: { identity, effect: 'E' },
  });
const LOG = [
  formatHeader('run'),
  intent('a'),
  formatRecord({ type: 'settlement', identity: 'a', happened: true }),
  intent('b'),
].join('');

test('a log that is cut anywhere reads as the records that were finished', () => {
  for (let length = 0; length < LOG.length; length++) {
    expect(ledgerOf({ '/intents.jsonl': LOG.slice(0, length) }).open.has('b')).toBe(false);
  }
  const { open, journal } = ledgerOf({ '/intents.jsonl': LOG });
  expect([[...open.keys()], journal.applies[0].steps.length]).toEqual([['b'], 1]);
});

test('a log that was folded in, but not yet deleted, is not played twice', () => {
  const { journal } = ledgerOf({ '/intents.jsonl': LOG });
  const again = ledgerOf({
    '/intents.jsonl': LOG,
    '/journal.json': formatJournal({ ...journal, log: 'run' }),
  });
  expect(again.journal.applies[0].steps).toHaveLength(1);
});

test('a stamp of niwa 0.1 is written back byte for byte, and `dirty` has its place', () => {
  const text = fs.readFileSync(
    new URL('../../../test/fixtures/airborne.toml', import.meta.url),
    'utf8',
  );
  expect(formatStamp(parseStamp(text))).toBe(text);
  expect(formatStamp({ ...parseStamp(text), dirty: true, tags: [] })).toBe(
    text.replace('niwa =', 'dirty = true\nniwa =').replace(/tags.*\n/, ''),
  );
});

test('without its history a journal says the same, however it is laid out, and a cut one is refused', () => {
  const text = fs.readFileSync(FIXTURE, 'utf8');
  const read = (stored) => ledgerOf({ '/journal.json': stored }, { history: false }).journal;
  const expected = { ...parseJournal(text, 'journal.json'), applies: [] };
  expect(JSON.parse(withoutHistory(Buffer.from(text))).applies).toEqual([]);
  for (const saved of [
    text,
    `\uFEFF${text}`,
    text.replaceAll('\n', '\r\n'),
    text.replace(/^ +/gm, ''),
    text.replace(/^ +/gm, '  '),
  ])
    expect(read(saved)).toEqual(expected);
  for (let length = 0; length < text.trimEnd().length; length += 7)
    expect(() => read(text.slice(0, length))).toThrow('is damaged');
});

test('keys are written in the order of their bytes, and `__proto__` is one like any other', () => {
  const map = '{"Map":{"1":{"Int":1},"__proto__":{"Int":2},"\uff5e":{"Int":3},"😀":{"Int":4}}}';
  const text = `{"schema":1,"acknowledged":{"a:b":{"spec":${map}}},"applies":[],"declined":[]}`;
  expect(String(formatJournal(parseJournal(text, ''))).replace(/\s/g, '')).toBe(text);
});
