import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

const KIND = (
  name,
  {
    apply = '": > ~/" .. spec.name',
    reverse = 'function(act, spec) act.exec("rm ~/" .. spec.name) end',
  } = {},
) => [
  `local ${name} = niwa.resource("my.${name}", {`,
  '  check = function(look, spec) return look.exec("test -e ~/" .. spec.name).code == 0 and niwa.exists("~/") end,',
  `  apply = function(act, spec) act.exec(${apply}) end,`,
  `  reverse = ${reverse},`,
  '  describe = function(spec) return "a mark called " .. spec.name end,',
  '})',
];

test("a config's own kinds are planned, applied, checked again and reversed", () => {
  const world = new World();
  world.config(
    ...KIND('one'),
    ...KIND('two', { reverse: 'false' }),
    'one { name = "a" }',
    'two { name = "b" }',
    'one { name = "c" }',
  );
  expect(world.json('plan').items.map(({ location }) => location)).toEqual([
    'init.luau:14',
    'init.luau:15',
    'init.luau:16',
  ]);
  expect(world.niwa('plan').stdout).toContain('a mark called a');
  world.apply('--verify');
  expect(world.undo().stdout).toContain('2 undone, 1 irreversible');
  expect([...'abc'].filter((name) => world.has(`~/${name}`))).toEqual(['b']);

  world.apply();
  world.config();
  expect(world.undo().stdout).toContain('2 irreversible');
});

test.each([
  ['a command that fails', '"echo why; exit 4"', /status 4.*> why.*run.log/s],
  ['a command that does nothing', '"true"', /did not take effect/],
  ['a declaration of its own', 'niwa.file("~/x", { content = "" })', /neither declare a resource/],
])("a kind's apply fails on %s", (_, apply, message) => {
  const world = new World();
  world.config(...KIND('one', { apply }), 'one { name = "a" }');
  expect(world.niwa('apply', '--yes')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(message),
  });
});

test("a kind's check that returns all of exec's answer is not taken for a pass", () => {
  const world = new World();
  world.config(
    ...KIND('one').map((line) => line.replace(/\.code == 0.* end/, ' end')),
    'one { name = "a" }',
  );
  expect(world.states()).toEqual({ 'my.one:a': 'unknown' });
  expect(world.niwa('plan').output).toContain('.code == 0');
});

test("a kind's check runs neither in a sandbox nor for the watcher", () => {
  const world = new World();
  world.config(...KIND('one'), 'one { name = "a; : > ~/ran" }');
  world.ok('apply', '--sandbox');
  world.ok('check', '--notify');
  expect(world.has('~/ran')).toBe(false);
  world.niwa('plan');
  expect(world.has('~/ran')).toBe(true);
});
