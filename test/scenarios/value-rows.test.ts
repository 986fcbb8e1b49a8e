import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

const KINDS = {
  file: {
    identity: 'file:~/.rc',
    declare: (value) => `niwa.file("~/.rc", { content = "${value}" })`,
    set: (world, value) => world.write('~/.rc', value),
    get: (world) => world.read('~/.rc'),
  },
  preference: {
    identity: 'defaults:org.example:Key',
    declare: (value) => `niwa.defaults("org.example", { Key = "${value}" })`,
    set: (world, value) => world.preferences.write('org.example', { Key: value }),
    get: (world) => world.preferences.read('org.example').Key,
  },
};

const ROWS = [
  { declared: 'b', actual: 'b', acknowledged: 'a', state: 'in-sync', becomes: 'b' },
  { declared: 'b', actual: 'a', acknowledged: 'a', state: 'pending', becomes: 'b' },
  { declared: 'a', actual: 'b', acknowledged: 'a', state: 'drift', becomes: 'b' },
  { declared: 'c', actual: 'b', acknowledged: 'a', state: 'conflict', becomes: 'b' },
];

test.each([
  ...ROWS.flatMap((row) => Object.keys(KINDS).map((kind) => ({ kind, ...row }))),
  { kind: 'file', declared: 'a', actual: 'b', state: 'protected', becomes: 'b' },
  { kind: 'preference', declared: 'a', actual: 'b', state: 'pending', becomes: 'a' },
])('a $kind that is $state, acknowledged as $acknowledged', (row) => {
  const { identity, declare, set, get } = KINDS[row.kind];
  const world = new World();
  if (row.acknowledged) {
    world.config(declare(row.acknowledged));
    world.apply();
  }
  const acknowledged = world.journal().acknowledged[identity];
  set(world, row.actual);
  world.config(declare(row.declared));
  expect(world.states()).toEqual({ [identity]: row.state });
  expect(world.niwa('plan').code).toBe(row.state === 'in-sync' ? 0 : 2);

  const { stdout } = world.apply();
  expect(get(world)).toBe(row.becomes);
  if (row.becomes === row.declared) {
    expect(world.journal().acknowledged[identity]).not.toEqual(acknowledged);
    expect(world.states()).toEqual({ [identity]: 'in-sync' });
    return;
  }
  expect(stdout).toMatch(new RegExp(`${row.state} +${identity}`));
  expect(world.journal().acknowledged[identity]).toEqual(acknowledged);
  expect(world.niwa('apply', '--yes', '--verify').code).toBe(1);

  world.apply('--verify', '--force', identity);
  expect(get(world)).toBe(row.declared);
  world.undo();
  expect(get(world)).toBe(row.actual);
  expect(world.journal().acknowledged[identity]).toEqual(acknowledged);
});

test('--force takes a key, or a path in either spelling, and lifts nothing else', () => {
  const world = new World();
  const names = ['a', 'b', 'c', 'd'];
  world.config(...names.map((name) => `niwa.file("~/${name}", { content = "config" })`));
  for (const name of names) world.write(`~/${name}`, 'mine');

  world.apply('--force', '~/a', `${world.home}/b`, `file:${world.home}/c`);
  expect(names.map((name) => world.read(`~/${name}`))).toEqual([
    'config',
    'config',
    'config',
    'mine',
  ]);

  const slip = world.niwa('apply', '--yes', '--force', '~/e');
  expect(slip.code).toBe(1);
  expect(slip.stderr).toContain('"~/e" names nothing');
});
