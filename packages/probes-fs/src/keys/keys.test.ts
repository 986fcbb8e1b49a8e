import fs from 'node:fs';
import { expect, test } from 'vitest';
import { sha256 } from '../../../../test/support/upstream.ts';
import { World } from '../../../../test/support/world.ts';

const TOKEN = ['ghp', sha256('made up').slice(0, 36)].join('_');

function machine(...lines) {
  const world = new World({ platform: 'linux' });
  world.config(...lines);
  return world;
}

const edit = (world, file, from, to) => world.write(file, world.read(file).replace(from, to));
const stored = (world) => JSON.stringify([world.snapshot(world.state), world.snapshot('@self')]);

test('a reformatted file is no drift, and undo leaves what the app has written since', () => {
  const world = machine(
    'niwa.json("~/a.json", { keys = { b = 1, a = 2 }, old = niwa.absent })',
    'niwa.json("~/a.json", { size = 2 }, { within = { "ui", "font" } })',
  );
  world.write('~/a.json', '{"old":[9007199254740993],"auths":{}}');
  world.apply();
  const rewritten = {
    auths: { host: { auth: TOKEN } },
    keys: { b: 1, a: 2 },
    ui: { font: { size: 2 } },
  };
  world.write(
    '~/a.json',
    JSON.stringify(rewritten, null, '\t').replace('"size": 2', '"size": 2.0'),
  );
  world.ok('plan');
  world.undo();
  expect(world.read('~/a.json').replace(/\s/g, '')).toBe(
    `{"old":[9007199254740993],"auths":{"host":{"auth":"${TOKEN}"}}}`,
  );
  expect(stored(world)).not.toContain(TOKEN);
});

test.each([
  ['json', '{ "k": [null, {}, [], 9007199254740993, 1e+300, "\\ud800"] }'],
  ['toml', 'k = [1.0, -inf, 2030-01-31T09:00:00Z, {}, 9007199254740993]'],
  ['yaml', 'k: [null, {}, .nan, "no"]'],
  ['yaml', 'k: [no, 0755, 2030-01-31, !env HOME]'],
])('whatever %s can hold is pulled, and comes back from the line', (kind, text) => {
  const world = machine(`niwa.${kind}("~/a", { k = niwa.literal("1") })`);
  world.apply();
  const first = world.read('~/a');
  world.write('~/a', text);
  world.ok('pull', '--all');
  world.write('~/a', kind === 'json' ? '{ "k": 1 }' : first.replace('1', '[0]'));
  world.apply('--force', '~/a');
  expect(world.read('~/a').trim()).toBe(text);
});

test('with follow, pull proposes the keys that appear or change, and without it none', () => {
  const world = machine(
    'local file = "~/a.json"',
    'niwa.json(file, {}, { follow = true })',
    'niwa.json("~/b.json", { mine = 1 })',
  );
  for (const file of ['~/a.json', '~/b.json'])
    world.write(file, '{ "still": 1, "moved": 1, "ui": { "a": 1 } }');
  world.apply();
  for (const file of ['~/a.json', '~/b.json'])
    edit(
      world,
      file,
      '"moved": 1, "ui": {',
      `"moved": 2, "new": { "b": 1 }, "login": "${TOKEN}", "ui": { "c": 3,`,
    );
  const { output } = world.niwa('pull', '--all');
  expect(world.read('@self/init.luau').split('\n').slice(2).join('\n')).toBe(
    [
      'niwa.json(file, { moved = 2, new = { b = 1 } }, { follow = true })',
      'niwa.json("~/b.json", { mine = 1 })\n',
      'niwa.json("~/a.json", {\n  c = 3,\n}, { within = { "ui" } })\n',
    ].join('\n'),
  );
  expect(world.proposals()).toEqual(['json:~/a.json:login']);
  world.ok('pull', '--never', '~/a.json:login');
  expect([world.proposals(), (output + stored(world)).includes(TOKEN)]).toEqual([[], false]);

  edit(world, '~/a.json', '"still": 1', '"still": 2');
  expect(world.proposals()).toEqual(['json:~/a.json:still']);
  edit(world, '@self/init.luau', ', { follow = true }', '');
  expect(world.proposals()).toEqual([]);
});

test('a secret value is on no screen and in no record, and undo brings back the one before', () => {
  const world = machine();
  world.piping('canary', 'add', 'secret', 't');
  world.config(
    'niwa.yaml("~/a.yml", { login = { pass = niwa.secret("t") } }, { follow = true })',
    'niwa.gitconfig { ["a.b"] = niwa.secret("t") }',
  );
  world.write('~/a.yml', 'login:\n  pass: earlier\n');
  let screens = world.niwa('plan', '--diff').output + world.apply('--verify').output;
  expect([world.read('~/a.yml'), world.read('~/.gitconfig'), world.mode('~/.gitconfig')]).toEqual([
    'login:\n  pass: canary\n',
    '[a]\n\tb = canary\n',
    0o600,
  ]);
  world.ok('plan');

  edit(world, '~/a.yml', 'canary', 'canary-2\ncopy: canary');
  for (const line of ['plan --diff', 'pull --all', 'explain login'])
    screens += world.niwa(...line.split(' ')).output;
  expect(screens).toContain('it holds a secret, which must not enter the repo');
  world.undo('--force');
  expect([world.read('~/a.yml'), world.has('~/.gitconfig')]).toEqual([
    'login:\n  pass: earlier\ncopy: canary\n',
    false,
  ]);
  expect(screens + stored(world)).not.toMatch(/canary|earlier/);
});

test('a secret that is copied into another value, a name or a block is masked and held back', () => {
  const world = machine();
  world.piping('canary', 'add', 'secret', 't');
  world.config(
    'niwa.toml("~/a.toml", { k = niwa.secret("t"), url = "x", plain = 1 }, { follow = true })',
    'niwa.toml("~/b.toml", { url = "x" })',
    'niwa.block("~/b.toml", { name = "b", content = "# mine" })',
  );
  world.apply();
  world.write(
    '~/a.toml',
    'k = "renewed"\nurl = "h/canary"\nplain = 2\nnew = ["?renewed"]\ncanary = 1\nt = { a-canary = 1 }\n',
  );
  edit(world, '~/b.toml', /x|mine/g, 'h/canary');
  const screens = ['plan --diff', 'pull --all', 'add keys ~/a.toml', 'add keys ~/a.toml new']
    .map((line) => world.niwa(...line.split(' ')).output)
    .join('');
  expect(screens).toContain('new was passed over: it holds a secret');
  expect(world.read('@self/init.luau')).toContain('url = "x", plain = 2 }');
  expect(screens + stored(world)).not.toMatch(/canary|renewed/);
});

test('a secret stays out of the repo once its line has gone', () => {
  const world = machine();
  world.piping('canary', 'add', 'secret', 't');
  const keys = (name) =>
    `niwa.json("~/${name}.json", { k = niwa.secret("t") }, { within = { "in" } })`;
  const whole = `niwa.file("~/c.json", { content = niwa.render('"k": {t}', { t = niwa.secret("t") }) })`;
  world.config(keys('a'), keys('b'), whole);
  world.apply();
  world.ok('forget', '~/a.json', '~/c.json');
  world.config();
  world.write('~/a.json', '{ "in": { "k": "renewed" }, "url": "h/canary", "plain": 1 }');
  world.write('~/c.json', '{ "k": "other" }');
  const runs = [
    'file ~/a.json',
    'file ~/b.json',
    'keys ~/a.json in.k url',
    'keys ~/b.json',
    'keys ~/c.json',
  ].map((line) => world.niwa('add', ...line.split(' ')));
  for (const { code, stderr } of runs)
    expect([code, stderr]).toEqual([1, expect.stringContaining('must not enter the repo')]);
  world.ok('add', 'keys', '~/a.json');
  expect(world.states()).toEqual({
    'json:~/a.json:plain': 'in-sync',
    'shared_file:~/a.json:mode': 'in-sync',
  });
  expect(JSON.stringify(runs) + stored(world)).not.toMatch(/canary|renewed/);
});

test("git's names have no case, and its booleans many words", () => {
  const world = machine(
    'niwa.gitconfig { ["init.defaultBranch"] = "main", ["pull.rebase"] = true, ["core.abbrev"] = "12" }',
  );
  world.write('~/.gitconfig', '[Pull]\n\tRebase = yes\n[core]\n\tabbrev = 12\n');
  world.apply();
  expect(world.read('~/.gitconfig')).toBe(
    '[Pull]\n\tRebase = yes\n[core]\n\tabbrev = 12\n[init]\n\tdefaultBranch = main\n',
  );
  world.git('config', '--global', 'init.defaultbranch', 'trunk');
  world.git('config', '--global', 'pull.rebase', 'off');
  world.ok('pull', '--all');
  expect(world.read('@self/init.luau')).toContain(
    '["init.defaultBranch"] = "trunk", ["pull.rebase"] = false',
  );
});

test('add keys declares those that are named or all, as they stand, but no credential', () => {
  const world = machine();
  const text = `a = 1\nlogin = "${TOKEN}"\n[ui]\nsize = 2\n"x.y" = 3\n`;
  world.write('~/a.toml', text);
  world.ok('add', 'keys', '~/a.toml', 'ui.size', '/ui/x.y');
  expect(world.ok('add', 'keys', '~/a.toml').stdout).toContain('login was passed over');
  expect(world.states()).toEqual({
    'toml:~/a.toml:/ui/size': 'in-sync',
    'toml:~/a.toml:/ui/x.y': 'in-sync',
    'toml:~/a.toml:a': 'in-sync',
  });
  expect(world.niwa('add', 'keys', '~/a.toml', 'b').stderr).toContain('~/a.toml has no key "b"');
  expect([world.read('~/a.toml'), stored(world).includes(TOKEN)]).toEqual([text, false]);
});

test('to own a file and a part of it is a conflict, and its keys can take over from it', () => {
  const [whole, part] = [
    'niwa.file("~/a.json", { content = "{}" })',
    'niwa.json("~/alias", { a = 1 })',
  ];
  const world = machine(whole);
  world.apply();
  world.link('~/alias', '~/a.json');
  world.config(whole, part);
  expect(world.niwa('check').stderr).toContain('json:~/alias:a conflicts with file:~/a.json');
  world.config(part);
  world.apply();
  expect([
    world.proposals(),
    world.read('~/a.json'),
    fs.lstatSync(world.path('~/alias')).isSymbolicLink(),
  ]).toEqual([[], '{\n  "a": 1\n}', true]);
});

test('a key goes outside the blocks of its file, and neither is written where it would change the other', () => {
  const lines = [
    'niwa.block("~/.gitconfig", { name = "b", content = "[alias]\\nst = status" })',
    'niwa.gitconfig { ["alias.co"] = "checkout" }',
    'niwa.block("~/a.toml", { name = "b", content = "x = 1\\n[t]\\ny = 1" })',
    'niwa.toml("~/a.toml", { a = 1 })',
  ];
  const world = machine(...lines);
  world.apply();
  world.ok('plan');
  const texts = () => [world.read('~/.gitconfig'), world.read('~/a.toml')];
  const written = texts();
  expect(written).toEqual([
    expect.stringMatching(/<<<\n\[alias\]\nco = checkout\n$/),
    expect.stringMatching(/^a = 1\n# >>>/),
  ]);
  for (const [line, words] of [
    ['niwa.toml("~/a.toml", { z = 1 }, { within = { "t" } })', 'inside the block "b"'],
    ['niwa.gitconfig { ["alias.st"] = "stash" }', 'inside the block "b"'],
    [
      'niwa.block("~/a.toml", { name = "c", content = "[u]", at = "start" })',
      'would change toml:~/a.toml:a',
    ],
    ['niwa.block("~/a.toml", { name = "c", content = "?" })', 'would not parse as TOML'],
  ]) {
    world.config(...lines, line);
    const { code, stderr } = world.niwa('apply', '--yes');
    expect([code, stderr, texts()]).toEqual([1, expect.stringContaining(words), written]);
  }
});

test.each([
  ['yaml', 'pager: less # why\no:\n  x: 0\n  # about y\n  y: 2 # tail\n', 'z: 1\n'],
  ['yaml', "pager: 'less' # why\r\no:\r\n  y: 0x2 # tail\r\n", 'z: 1\r\n'],
  ['toml', "pager = 'less' # why\n[o]\ny = 2 # tail\nx = 0\n", '[z]\n'],
])("undo brings back a %s key's own lines beside what an app has added", (kind, text, added) => {
  const world = machine(`niwa.${kind}("~/a", { pager = niwa.absent, o = { x = 1 } })`);
  world.write('~/a', text);
  world.apply();
  world.write('~/a', world.read('~/a') + added);
  world.undo();
  expect(world.read('~/a')).toBe(text + added);
});

test.each(['{"keep": 1}', '{ "keep": 1 }', '{"keep": 1,}'])(
  'keys that are removed leave %s as it was',
  (text) => {
    const world = machine('niwa.json("~/a", { b = 2, c = 3 })');
    world.write('~/a', text);
    world.apply();
    world.ok('remove', '~/a', '--yes');
    expect(world.read('~/a')).toBe(text);
  },
);

test('a file behind a link into the repo is not written', () => {
  const world = machine('niwa.json("~/a.json", { a = 1 })');
  world.write('@self/files/a.json', '{}');
  world.link('~/a.json', '@self/files/a.json');
  expect(world.niwa('apply', '--yes').output).toContain('lies inside the config repo');
  expect(world.read('@self/files/a.json')).toBe('{}');
});

test.each([
  ['niwa.toml("~/a", { a = { niwa.null } })', 'a: TOML has no null'],
  ['niwa.json("~/a", { a = 2 ^ 60 })', 'a: Luau rounds a number this large'],
  ['niwa.json("~/a", { a = niwa.literal("1 2") })', 'a: it is not JSON'],
  ['niwa.json("~/a", { a = { b = niwa.absent } })', 'a: niwa.absent cannot stand here'],
  ['niwa.json("~/a", {})', 'niwa.json is given no keys'],
  ['niwa.gitconfig { email = "a" }', '"email" is not a name in git'],
  ['niwa.gitconfig { ["a.b"] = { c = 1 } }', 'a.b: expected a string'],
])('%s is refused at its line', (line, words) => {
  const { code, stderr } = machine(line).niwa('check');
  expect([code, stderr]).toEqual([1, expect.stringContaining(words)]);
  expect(stderr).toContain('init.luau:2');
});
