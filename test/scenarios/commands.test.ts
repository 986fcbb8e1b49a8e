import { spawnSync } from 'node:child_process';
import { expect, test, vi } from 'vitest';
import { onTerminal } from '../support/terminal.ts';
import { World } from '../support/world.ts';

test('a command runs when its guard says so, and all of its output is logged', () => {
  const world = new World();
  world.config(
    'niwa.run("echo out; echo err >&2; : > ~/a", { creates = "~/a" })',
    'niwa.run(": > ~/never", { unless = true })',
    'niwa.run("echo x >> ~/count", { only_if = niwa.file("~/b", { content = "" }).changed })',
  );
  world.niwa('plan');
  world.ok('apply', '--sandbox', '--verify');
  expect(world.has('~/a')).toBe(false);
  world.apply('--verify');
  expect(world.read(`${world.state}/run.log`)).toContain('> ~/a\nout\nerr\n$ echo x');
  world.apply();
  expect([world.read('~/count'), world.has('~/never')]).toEqual(['x\n', false]);
  world.config();
  expect(world.json('plan').orphans).toEqual(['file:~/b']);
  expect(world.undo().stdout).toContain('1 undone, 2 irreversible');
});

test('a command with no guard is refused, and one that fails stops the run with its last words', () => {
  const world = new World();
  world.config('niwa.run("true", { only_if = niwa.machine.tags.work })');
  expect(world.niwa('check').stderr).toContain('needs a guard');
  world.config(
    'niwa.run("echo why; exit 3", { only_if = true })',
    'niwa.file("~/a", { content = "" })',
  );
  expect(world.niwa('apply', '--yes').stderr).toMatch(/status 3.*init.luau:2.*> why.*run.log/s);
  expect(world.has('~/a')).toBe(false);
});

test.each(['off', 'on'])(
  'a command that times out %s a terminal leaves no child behind',
  async (where) => {
    const world = new World();
    world.config(
      'niwa.run("(trap \\"\\" HUP; sleep 100 & echo $! > ~/pid); sleep 100", { only_if = true, timeout = "1s" })',
    );
    const terminal = where === 'on' ? onTerminal(world, 'apply', '--yes') : undefined;
    await terminal?.ended;
    expect(terminal?.screen() ?? world.niwa('apply', '--yes').stderr).toContain(
      'did not finish within 1 s',
    );
    const state = () =>
      spawnSync('ps', ['-o', 'stat=', '-p', world.read('~/pid').trim()], { encoding: 'utf8' })
        .stdout;
    await vi.waitFor(() => expect(state()).toMatch(/^\s*(Z.*)?\s*$/), { timeout: 10_000 });
  },
);

test('once is marked only when its whole body succeeded, and stays marked through an undo', () => {
  const world = new World();
  world.config(
    'niwa.once("setup", function()',
    '  niwa.file("~/a", { content = "" })',
    '  niwa.run("echo x >> ~/count; test -e ~/ready", { optional = true })',
    'end)',
  );
  world.apply();
  expect(world.states()['once:setup']).toBe('pending');
  world.write('~/ready', '');
  world.apply('--verify');
  expect(world.json('plan')).toMatchObject({ resources: 1, pending: 0, orphans: [] });
  world.undo();
  world.apply();
  expect(world.read('~/count')).toBe('x\nx\n');
});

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
  ['a command that fails', '"exit 4"', /status 4/],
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

test("a kind's check runs neither in a sandbox nor for the watcher", () => {
  const world = new World();
  world.config(...KIND('one'), 'one { name = "a; : > ~/ran" }');
  world.ok('apply', '--sandbox');
  world.ok('check', '--notify');
  expect(world.has('~/ran')).toBe(false);
  world.niwa('plan');
  expect(world.has('~/ran')).toBe(true);
});
