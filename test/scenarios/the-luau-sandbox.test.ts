import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

function printed(world, ...lines) {
  world.config(...lines);
  return world.ok('check').stderr.trimEnd().split('\n');
}

test('a config has no clock, no loader and no way to change the API', () => {
  const lines = printed(
    new World(),
    'print(os, io, debug, loadstring, getfenv, setfenv, newproxy, _G)',
    'for _, attack in {',
    '  function() niwa.file = nil end,',
    '  function() rawset(niwa.brew, "x", 1) end,',
    '  function() getmetatable(niwa).__index = nil end,',
    '  function() string.rep = nil end,',
    '  function() getmetatable("").__index = {} end,',
    '  function() niwa.machine.tags.work = true end,',
    '  function() niwa.dock({}).changed = true end,',
    '} do print((pcall(attack))) end',
  );
  expect(lines).toEqual([Array(8).fill('nil').join('\t'), ...Array(7).fill('false')]);
});

test('the facts of the machine', () => {
  const world = new World();
  world.env.NIWA_ARCH = 'arm64';
  world.faults({ name: 'Air.local' });
  world.write(`${world.state}/tags`, 'work\r\n\r\n');
  expect(
    printed(
      world,
      'local m = niwa.machine',
      'print(m.name, m.os, m.arch, m.owner, m.tags.work, m.tags.home, m.nothing)',
      'print(niwa.home, niwa.brew.prefix)',
      'print(niwa.command("brew"), niwa.command("nope"), niwa.exists("@self/init.luau"), niwa.exists("~/nope"))',
      'print(m.which("brew"), m.which("nope"))',
    ),
  ).toEqual([
    'Air\t26.1\tarm64\t\ttrue\tnil\tnil',
    `${world.home}\t${world.env.HOMEBREW_PREFIX}`,
    'true\tfalse\ttrue\tfalse',
    `${world.env.PATH}/brew\tfalse`,
  ]);
});

test.each([
  ['linux', 'NAME="Pop!_OS"\nID_LIKE="ubuntu debian"\nID=pop\nVERSION_ID="22.04"\n', 'pop'],
  ['linux', '\uFEFF# ID=not-this\r\n\r\nID="opensuse-leap"\r\n', 'opensuse-leap'],
  ['linux', undefined, ''],
  ['darwin', 'ID=debian\n', ''],
])('the distribution on %s, by %j, is "%s", and is stamped', (platform, release, distro) => {
  const world = new World({ platform });
  if (release) world.write(`${world.env.NIWA_ROOT}/etc/os-release`, release);
  expect(printed(world, 'print(`<{niwa.machine.distro}>`)')).toEqual([`<${distro}>`]);
  world.apply();
  expect(world.json('check', '--all-hosts').hosts).toMatchObject([{ distro }]);
});

test('require takes aliases and relative paths, and runs each file once with globals of its own', () => {
  const world = new World();
  world.write(
    '@self/.luaurc',
    '\uFEFF{\r\n  // mine\r\n  "aliases": { "Lib": "./lib", "niwa": "~/types", },\r\n}\r\n',
  );
  world.write(
    '@self/lib/a/init.luau',
    '\uFEFFprint("a")\r\nleak = 1\r\nreturn require("../b")\r\n',
  );
  world.write('@self/lib/b.luau', '');
  expect(
    printed(
      world,
      'print(require("@lib/a"), require("./lib/a"), require("@self/lib/a/init"), leak)',
    ),
  ).toEqual(['a', 'true\ttrue\ttrue\tnil']);
});

test.each([
  ['require("../outside")', /outside the config repo/],
  ['require("@self/../outside")', /outside the config repo/],
  ['require("./linked")', /leads out of the config repo/],
  ['niwa.file("~/a", { source = "@self/linked.luau" })', /leads out of the config repo/],
  ['require("./init")', /requires itself/],
  ['local t = {} t[1] = t niwa.defaults("a", { k = t })', /contains itself/],
  ['niwa.defaults("a", { k = 0 / 0 })', /must be finite/],
  ['niwa.defaults("a", { k = { 1, a = 2 } })', /mixes a list with named entries/],
  ['niwa.brew.formula "--force"', /expected a name/],
  ['local function f() return 1 + f() end f()', /stack overflow/],
])('%s is refused at its line', (line, message) => {
  const world = new World();
  world.write(`${world.folder}/outside.luau`, 'return 1');
  world.link('@self/linked.luau', `${world.folder}/outside.luau`);
  world.config(line);
  const { code, stderr } = world.niwa('check');
  expect(code).toBe(1);
  expect(stderr).toMatch(message);
  expect(stderr).toContain('at init.luau:2');
});

test('results can be read inside pcall, coroutines, sorts and nested try', () => {
  const world = new World();
  world.config(
    'local function make(name) return niwa.file("~/" .. name, { content = "" }).changed end',
    'local order = { "b", "a" }',
    'table.sort(order, function(x, y) make(x) return x < y end)',
    'print(order[1], select(2, pcall(make, "c")), coroutine.wrap(make)("d"))',
    'print(niwa.try(function() return niwa.try(function() return make("e") end) end))',
    'print(#niwa.brew.formula { "jq", "fd" }, niwa.brew.formula({ "jq" })[1].present)',
  );
  expect(world.niwa('plan').stderr).toBe('a\ttrue\ttrue\ntrue\n2\tfalse\n');
  world.apply('--verify');
});
