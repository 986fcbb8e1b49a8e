import { Real, Uid } from '@niwa/model';
import { formatPlist } from '@niwa/plist';
import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

const FINDER = 'com.apple.finder';
const VIEW = 'defaults.entry:com.apple.finder:/View/Icons/spacing';
const spacing = (value) =>
  `niwa.defaults("${FINDER}", { spacing = ${value} }, { within = { "View", "Icons" } })`;
const SIBLINGS = {
  size: new Real(64),
  seen: new Date('2030-01-31T09:00:00Z'),
  bookmark: new Uint8Array([0, 255]),
  reference: new Uid(3),
  huge: 2n ** 62n,
  empty: {},
  text: '1',
};

test("one key in both scopes is two identities, and old hardware's file is untouched", () => {
  const world = new World();
  const old = '~/Library/Preferences/ByHost/org.example.00000000-AAAA.plist';
  world.write(old, formatPlist({ a: 2 }));
  world.config(
    'niwa.defaults("org.example", { a = 1 })',
    'niwa.defaults("org.example", { a = 2 }, { current_host = true })',
  );
  expect(world.states()).toEqual({
    'defaults:org.example:a': 'pending',
    'defaults.host:org.example:a': 'pending',
  });
  world.apply('--verify');
  expect(
    ['org.example', 'ByHost/org.example'].map((domain) => world.preferences.read(domain)),
  ).toEqual([{ a: 1 }, { a: 2 }]);
  world.undo();
  expect(world.preferences.read('ByHost/org.example')).toEqual({});
  expect(world.read(old)).toBe(formatPlist({ a: 2 }));
});

test("an entry's siblings keep their exact types through apply and undo", () => {
  const world = new World();
  const before = { View: { Icons: { ...SIBLINGS, spacing: new Real(54) }, ...SIBLINGS } };
  world.set(FINDER, before);
  world.config(spacing(90), 'niwa.finder { show_hidden = true }');

  world.apply('--verify');
  expect(world.preferences.read(FINDER).View).toStrictEqual({
    ...SIBLINGS,
    Icons: { ...SIBLINGS, spacing: new Real(90) },
  });
  expect(world.changes().filter((call) => call.startsWith('killall'))).toEqual(['killall Finder']);
  expect(world.json('explain', 'spacing')).toMatchObject({ identity: VIEW, actual: '90.0' });
  world.undo();
  expect(world.preferences.read(FINDER)).toStrictEqual(before);
});

test('undo takes away the dictionaries that were made for an entry, and only those', () => {
  const world = new World();
  world.set(FINDER, { View: {} });
  world.config(
    spacing(1),
    `niwa.defaults("${FINDER}", { a = 1, b = 2 }, { within = { "New", "a/~b" } })`,
  );
  world.apply('--verify');
  expect(world.preferences.read(FINDER).New).toEqual({ 'a/~b': { a: 1, b: 2 } });
  world.undo();
  expect(world.preferences.read(FINDER)).toEqual({ View: {} });
});

test('an entry below something that is no dictionary is unknown, and nothing is replaced', () => {
  const world = new World();
  world.set(FINDER, { View: [1] });
  world.config(spacing(1));
  const { code, stdout } = world.niwa('apply', '--yes');
  expect([code, world.preferences.read(FINDER)]).toEqual([1, { View: [1] }]);
  expect(stdout).toContain('View is not a dictionary');
});

test('a key and an entry inside it conflict, and trading one for the other leaves no orphan', () => {
  const world = new World();
  const whole = `niwa.defaults("${FINDER}", { View = { Icons = { spacing = 1 }, other = 2 } })`;
  world.config(whole, spacing(1));
  expect(world.niwa('check').stderr).toMatch(/conflicts.*init\.luau:3.*init\.luau:2/s);
  for (const line of [whole, spacing(1), whole]) {
    world.config(line);
    expect(world.json('plan').orphans).toEqual([]);
    world.apply('--verify');
    expect(Object.keys(world.journal().acknowledged)).toHaveLength(1);
  }
});

test('typed values land with their types, and pull spells them again', () => {
  const world = new World();
  const line = (real, data, year) =>
    `niwa.defaults("org.example", { a = niwa.plist.real(${real}), b = niwa.plist.dict {}, c = { niwa.plist.data("${data}") }, d = niwa.plist.date("${year}-01-31T09:00:00Z") })`;
  world.config(line(1, 'AP8=', 2030));
  world.apply('--verify');
  expect(world.preferences.read('org.example')).toStrictEqual({
    a: new Real(1),
    b: {},
    c: [SIBLINGS.bookmark],
    d: SIBLINGS.seen,
  });

  world.set('org.example', {
    a: new Real(2),
    c: [new Uint8Array([1])],
    d: new Date('2031-01-31T09:00:00Z'),
  });
  world.ok('pull', '--all');
  expect(world.read('@self/init.luau')).toContain(line(2, 'AQ==', 2031));
  world.ok('plan');
});

test.each([
  ['niwa.plist.data("!")', 'bytes in base64'],
  ['niwa.plist.date("tomorrow")', 'a time such as'],
  ['niwa.plist.dict { 1 }', 'a table of name = value'],
  [
    'niwa.defaults("/Library/Preferences/a", { a = 1 }, { current_host = true })',
    'no per-host keys',
  ],
])('%s is refused', (line, message) => {
  const world = new World();
  world.config(line);
  expect(world.niwa('check').stderr).toContain(message);
});

test('a change inside a dictionary is pulled as that entry, and a per-host one as per host', () => {
  const world = new World();
  const view = (icons) => ({ View: { ...SIBLINGS, Icons: { ...SIBLINGS, ...icons } } });
  world.set(FINDER, view({ spacing: 1, scrollPositionY: 0 }));
  world.config();
  world.apply();

  world.set(FINDER, view({ spacing: 2, scrollPositionY: 40, bookmark: new Uint8Array([9]) }));
  world.set('ByHost/com.apple.screensaver', { idleTime: 300 });
  expect(world.proposals()).toEqual([VIEW, 'defaults.host:com.apple.screensaver:idleTime']);
  world.ok('pull', '--all');
  expect(world.read('@self/modules/inbox.luau')).toContain(
    '  spacing = 2,\n}, { within = { "View", "Icons" } })',
  );
  world.ok('plan');

  world.set(FINDER, view({ spacing: 3, label: true }));
  world.ok('pull', '--all');
  expect(world.read('@self/modules/inbox.luau')).toContain(
    '  spacing = 3,\n  label = true,\n}, { within',
  );
  expect(world.proposals()).toEqual([]);
});

test('a change inside a dictionary that is declared whole edits that line, once', () => {
  const world = new World();
  world.config(`niwa.defaults("${FINDER}", { View = { a = 1, b = 2 } })`);
  world.apply();
  world.set(FINDER, { View: { a: 1, b: 3 } });
  expect(world.proposals()).toEqual([`defaults:${FINDER}:View`]);
});

test('capture sees an entry change in a per-host domain', () => {
  const world = new World();
  world.set('ByHost/org.example', { Keys: { a: 1 } });
  world.config();
  const xml = formatPlist({ a: 1, b: 'x' });
  world.ok(
    'capture',
    '--all',
    '--',
    'defaults',
    '-currentHost',
    'write',
    'org.example',
    'Keys',
    xml,
  );
  expect(world.states()).toEqual({
    'defaults.host.entry:org.example:/Keys/a': 'in-sync',
    'defaults.host.entry:org.example:/Keys/b': 'in-sync',
  });
});
