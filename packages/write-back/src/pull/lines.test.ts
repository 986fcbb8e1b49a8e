import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

const KEYS = ['a', 'b', 'c', 'd'];
const VALUES = [
  2,
  'text',
  ['a long item', 'another long item'].flatMap((each) => Array(5).fill(each)),
];

function drifted(changes, formulae) {
  const world = new World();
  world.config(
    'niwa.defaults("org.one", { a = 1, b = 1 }) -- kept',
    'niwa.defaults("org.one", {\n  c = 1,\n  d = 1,\n})',
    'local one = 1',
    'niwa.defaults("org.two", { a = one, b = 1 })',
    'for _, key in { "c", "d" } do niwa.defaults("org.two", { [key] = 1 }) end',
    'niwa.json("~/s.json", { a = 1, b = 1 }, { follow = true })',
    'require("@self/modules/cli")',
  );
  world.module('modules/cli.luau', 'niwa.brew.formula { "jq" }');
  world.apply();
  for (const [domain, key, value] of changes) world.set(`org.${domain}`, { [key]: value });
  world.write('~/s.json', JSON.stringify({ a: VALUES[2], b: 3, c: 4, d: { e: 5 } }));
  for (const name of formulae) world.brew.pour(name);
  return world;
}

test('a pull of all writes what pulling each by name does, and one undo takes it back', () => {
  const change = fc.tuple(
    ...[['one', 'two'], KEYS, VALUES].map((each) => fc.constantFrom(...each)),
  );
  const changes = fc.array(change, { minLength: 4, maxLength: 10 });
  fc.assert(
    fc.property(changes, fc.subarray(['bat', 'fd', 'gh', 'tree']), (...given) => {
      const [together, singly] = [drifted(...given), drifted(...given)];
      const before = [together.snapshot('@self'), together.states()];
      together.niwa('pull', '--all');
      singly.niwa('pull', ...singly.proposals());
      expect(together.snapshot('@self')).toEqual(singly.snapshot('@self'));
      expect(together.states()).toEqual(singly.states());
      expect(Object.keys(together.journal().acknowledged)).toEqual(
        Object.keys(singly.journal().acknowledged),
      );
      together.undo();
      expect([together.snapshot('@self'), together.states()]).toEqual(before);
    }),
    { seed: 1, numRuns: 4 },
  );
});

test('many values and new entries are one edit, and a credential among them is left out', () => {
  const world = drifted(
    KEYS.map((key) => ['one', key, VALUES[2]]),
    ['bat', 'fd'],
  );
  world.write('~/s.json', JSON.stringify({ a: 2, b: 3, password: 'hunter2-Zx81-qq7' }));
  world.niwa('pull', '--all');
  expect(world.read('@self/init.luau')).not.toContain('hunter2');
  expect(world.read('@self/modules/cli.luau')).toContain('{ "bat", "fd", "jq" }');
  world.ok('plan');
  const edits = world
    .journal()
    .applies.at(-1)
    .steps.map(({ identity }) => identity.split('/./')[1]);
  expect(edits.sort()).toEqual(['init.luau', 'modules/cli.luau']);
});

test('a module that cannot be written fails its own lines, and the rest are taken', () => {
  const world = new World({ platform: 'linux' });
  world.config('niwa.json("~/s.json", { a = 1, b = 1 })', 'require("@self/modules/m")');
  world.module('modules/m.luau', 'niwa.json("~/t.json", { a = 1 })');
  world.apply();
  world.write('~/s.json', '{ "a": 2, "b": 2 }');
  world.write('~/t.json', '{ "a": 2 }');
  world.dropRights();
  fs.chmodSync(world.path('@self/modules'), 0o555);
  const { output } = world.niwa('pull', '--all');
  fs.chmodSync(world.path('@self/modules'), 0o755);
  expect(output).toContain('3 proposals: 2 pulled, 1 failed.');
  expect(output).toMatch(/failed +json:~\/t.json:a/);
  // What was taken is acknowledged, so a later change in the config is no conflict.
  world.write('@self/init.luau', world.read('@self/init.luau').replace('a = 2', 'a = 3'));
  expect(world.states()).toEqual({
    'json:~/s.json:a': 'pending',
    'json:~/s.json:b': 'in-sync',
    'json:~/t.json:a': 'drift',
  });
});
