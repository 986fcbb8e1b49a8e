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

test('a module saved as UTF-16 is named as such', () => {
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

  // As the real one reports: lints among the errors, a message over several lines, and status 1.
  const reporting = (...lines) => {
    world.program(
      'luau-analyze',
      `printf '%s\\n' ${lines.map((line) => `"${line}"`).join(' ')} >&2; exit 1`,
    );
    return world.json('check');
  };
  const harmless = [
    "$3:1.7-1.10: ImportUnused: Import 'niwa' is never used; prefix with '_' to silence",
    '$2:2.1-2.9: TypeError: Cannot require module $PWD/module-1.luau: Module does not return exactly 1 value. It cannot be required.',
  ];
  expect(reporting(...harmless)).toMatchObject({ ok: true, typesChecked: true });
  expect(
    reporting(
      '$3:7.1-7.4: TypeError: Expected this to be',
      "\t'T' from $PWD/module-0.luau",
      ...harmless,
    ).error.diagnostics,
  ).toMatchObject([
    { location: 'modules/spare.luau:7', message: "Expected this to be 'T' from init.luau" },
  ]);
  expect(reporting('Error opening $2').error.message).toContain('types could not be checked');
});

test('what a failed call gave causes no second error, and hides no other mistake', () => {
  const world = new World();
  world.config(
    'local token = niwa.secret "gone"',
    'niwa.file("~/a", { content = niwa.render("{t}", { t = token }) })',
    'niwa.file("~/b", { content = niwa.render("{t}", {}), mdoe = "600" })',
    'niwa.run("true", { unless = niwa.exists("nowhere") })',
    'local results = niwa.brew.formula { "jq", true }',
    'for _, each in results do print(each.changed) end',
    'if results[1].present then niwa.run "true" end',
    'local kind = niwa.resource("Bad", nil)',
    'niwa.dock { autohide = kind({ name = "a" }).changed, apps = { token } }',
  );
  expect(
    world.json('plan').error.diagnostics.map(({ location, message }) => `${location} ${message}`),
  ).toEqual(
    [
      /:2 there is no secret/,
      /:4 .*no value for \{t\}/,
      /:4 .*no field "mdoe"/,
      /:5 niwa.exists/,
      /:6 .*item 2/,
      /:9 .*argument 1/,
      /:9 .*argument 2/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test('a repo path is warned of wherever it is only text, and nowhere else', () => {
  const world = new World();
  world.write('@self/files/a', '', 0o755);
  world.config(
    'niwa.file("~/a", { content = niwa.render("@self/files/a", {}) })',
    'niwa.file("~/b", { content = "@self/files/a" })',
    'niwa.run("sh @self/files/a; true", { creates = "@self/made" })',
    'niwa.run { script = "@self/files/a", args = { "-f", "@self/b" }, unless = niwa.exists("@self/c") }',
    'niwa.service { label = "a.b", program = { "/bin/sh", "@self/files/a" }, interval = "5m" }',
    'niwa.file("~/c", { source = "@self/files/a" })',
    'niwa.link("~/d", { to = "@self/files" })',
  );
  const { warnings } = world.json('check');
  expect(
    warnings.map(({ location, message }) => `${location} ${message.split(' is only text')[0]}`),
  ).toEqual([
    'init.luau:2 "@self/files/a"',
    'init.luau:3 "@self/files/a"',
    'init.luau:4 "@self/files/a"',
    'init.luau:5 "@self/b"',
    'init.luau:6 "@self/files/a"',
  ]);
  expect(warnings[0].remedy).toMatch(/"source".*"script"/);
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

test('an option among the names of a list is warned of, and the names still count', () => {
  const world = new World();
  world.config(
    'niwa.brew.formula { "jq", optional = true }',
    'niwa.brew.formula { name = "eza", optional = true }',
    'niwa.npm.global { "tsx", optional = true }',
  );
  const { stdout, stderr } = world.ok('check');
  expect(stderr.match(/warning: .*/g)).toEqual([
    'warning: niwa.brew.formula ignores "optional" in a list',
    'warning: niwa.npm.global ignores "optional" in a list',
  ]);
  expect(stdout).toContain('3 resources');

  world.config('niwa.uv.tool { "ruff", optional = true }');
  expect(world.niwa('check').stderr).toContain('expected a list of names and nothing else');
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
