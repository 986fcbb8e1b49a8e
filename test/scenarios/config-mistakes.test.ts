import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

const LANDS = 'niwa.file("~/first", { content = "" })';

test.each([
  ['a syntax error', 'local x = = 1', /Expected identifier/],
  [
    'a misspelt field',
    'niwa.dock { autohid = true }',
    /no field "autohid".*\^{7}\n.*Did you mean "autohide"\?/s,
  ],
  [
    'a missing source',
    'niwa.file("~/a", { source = "@self/files/gone" })',
    /@self\/files\/gone does not exist/,
  ],
  [
    'an endless loop',
    'while true do pcall(function() while true do end end) end',
    /10 s, which is the time limit/,
  ],
  ['a memory hog', 'local t = {} while true do t[#t + 1] = ("x"):rep(2^20) .. #t end', /256 MB/],
  ['a misspelt call', 'niwa.brew.formla "jq"', /no niwa.brew.formla.*Did you mean "formula"/s],
  [
    'a wrong type',
    'niwa.file("~/a", { content = "", mode = 600 })',
    /expected a string of octal digits.*got the number 600/,
  ],
  ['a wrong word', 'niwa.finder { default_view = "colum" }', /Did you mean "column"/],
  ['a missing module', 'require("@self/modules/gone")', /no module "@self\/modules\/gone"/],
  ['an error of its own', 'error({})', /raised a table/],
])('%s gives its file and line, and changes nothing', (_, line, message) => {
  const world = new World();
  world.config(LANDS, line);
  const { code, stderr } = world.niwa('apply', '--yes');
  expect(code).toBe(1);
  expect(stderr).toContain(`at init.luau:3\n  3 | ${line}\n`);
  expect(stderr).toMatch(message);
  expect([world.has('~/first'), world.has(world.state)]).toEqual([false, false]);
});

test('F6: a module saved as UTF-16 is named as such', () => {
  const world = new World();
  world.config('require("@self/modules/m")');
  world.write('@self/modules/m.luau', Buffer.from('\uFEFFreturn 1', 'utf16le'));
  expect(world.niwa('check').stderr).toMatch(/modules\/m.luau.*UTF-16.*Save it as UTF-8/s);
});

test('check reports everything at once, in files that this machine never loads too', () => {
  const world = new World();
  world.config(
    'niwa.dock { tilesize = "big", hide = true }',
    'niwa.link("~/a", {})',
    'niwa.dock { autohide = true }',
    'niwa.dock { autohide = false }',
  );
  world.module('hosts/other.luau', 'if then');
  const { error } = world.json('check');
  expect(error.code).toBe('config');
  expect(error.diagnostics.map(({ location }) => location)).toEqual([
    'hosts/other.luau:2',
    'init.luau:2',
    'init.luau:2',
    'init.luau:3',
    'init.luau:5',
  ]);
});

test('check names what is unused, and passes on what the analyzer finds', () => {
  const world = new World();
  world.config('niwa.file("~/a", { source = "@self/files/used" })');
  for (const name of ['files/used', 'files/spare', 'modules/spare.luau'])
    world.write(`@self/${name}`, '');
  expect(world.json('check')).toMatchObject({
    typesChecked: false,
    unused: ['modules/spare.luau', 'files/spare'],
  });

  world.program('luau-analyze', 'echo "$1(2,1): TypeError: no" >&2; exit 1');
  expect(world.niwa('check')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('init.luau(2,1): TypeError'),
  });
});

test.each([
  [['plna']],
  [['plan', '--dif']],
  [['explain']],
  [['apply', '--only']],
  [['plan']],
  [['apply', '--no-force']],
])('a usage error or a missing config exits 1, which cannot be read as pending: %j', (args) => {
  const { code, stdout } = new World().niwa(...args, '--json');
  expect(code).toBe(1);
  expect(JSON.parse(stdout).error.message).toBeTruthy();
});

test('a mistake that pcall hides is still warned of', () => {
  const world = new World();
  world.config('pcall(function() niwa.file("~/b", { contnt = "" }) end)');
  expect(world.ok('check').stderr).toMatch(/warning: pcall hides a mistake.*init.luau:2/s);
});

test('check finds a credential without repeating it, and apply does not care', () => {
  const world = new World();
  const token = `ghp_${'a1B2'.repeat(9)}`;
  world.config();
  world.write(
    '@self/files/rc',
    `ssh-ed25519 AAAAC3NzaC1lZDI1NTE5qwErTyUiOp7sDfGhJkLzXcVbNm0986 me\nX=${token} # niwa:allow\nY=${token}\n`,
  );
  const { code, output } = world.niwa('check', '--json');
  expect([code, output.includes(token)]).toEqual([1, false]);
  expect(world.json('check').error.diagnostics.map(({ location }) => location)).toEqual([
    'files/rc:3',
  ]);
  world.apply();
});
