import fs from 'node:fs';
import { expect, test } from 'vitest';
import { World } from '../support/world.ts';
import { bundle, niwa } from './in-process.ts';
import { ok } from './stories.ts';

const { dashboard, openApp, pull } = bundle;

const TEMPLATE = 'one\nemail = {{ email }}\ntwo\npassword {{ token }}\nthree\n';
const [OLD, NEW] = ['first-hunter2', 'second-hunter2'];
const line = (email = 'a@b.c') =>
  `niwa.file("~/rc", { template = "@self/t", values = { email = "${email}", token = niwa.secret("token") } })`;
const edit = (world, name, from, to) => world.write(name, world.read(name).replace(from, to));
const apply = (world, flags) => ok(world, 'apply', { yes: true, verify: true, ...flags });
const pulled = async (world) => (await ok(world, 'pull', { all: true, json: true })).json.proposals;
const diff = async (world) => (await niwa(world, 'plan', { diff: true })).output;
const state = async (world) => (await niwa(world, 'plan', { json: true })).json.items[0].state;
const leaks = (world) =>
  [world.repo, world.state]
    .flatMap((folder) => Object.entries(world.snapshot(folder)))
    .filter(([, content]) => content.includes('hunter2'));

async function applied(config = line()) {
  const world = new World();
  world.faults({ keychain: { token: OLD } });
  world.write('@self/t', TEMPLATE);
  world.config(config);
  await apply(world);
  return world;
}

test.each([
  ['\uFEFFa\r\n{{ b }}\r\n', '', /^t:2 \{\{ b \}\} has no value/],
  [Buffer.from('\uFEFFa', 'utf16le'), '', /^init.luau:2 .* is not UTF-8/],
  ['a'.repeat(2 ** 20 + 1), '', /larger than 1 MB/],
  ['', ', values = { a = {} }', /a string, a number, a boolean or a secret for "a"/],
  ['', ', values = { ["a-b"] = 1 }', /no template can name the value "a-b"/],
  ['', ', content = ""', /exactly one of/],
  ['', ', ignore = { "a" }', /only with a folder/],
  ['', ', privileged = true, mode = "600"', /reads a privileged file as you/],
])('mistake %# is refused at its line', async (template, fields, expected) => {
  const world = new World({ platform: 'linux' });
  world.write('@self/t', template);
  world.config(`niwa.file("~/a", { template = "@self/t"${fields} })`);
  const [{ location, message }] = (await niwa(world, 'plan')).error.diagnostics;
  expect(`${location.file}:${location.line} ${message}`).toMatch(expected);
});

test('an edit beside a secret is shown masked, pulled and undone', async () => {
  const world = await applied();
  edit(world, '~/rc', 'password', 'passphrase');
  expect(await diff(world)).toContain('-passphrase <secret:token>\n+password <secret:token>');
  expect(await pulled(world)).toMatchObject([{ outcome: 'pulled', files: ['t'] }]);
  expect(world.read('@self/t')).toBe(TEMPLATE.replace('password', 'passphrase'));
  expect(await state(world)).toBe('in-sync');
  await ok(world, 'undo', { yes: true });
  expect([world.read('@self/t'), await state(world), leaks(world)]).toEqual([
    TEMPLATE,
    'drift',
    [],
  ]);
});

test.each([
  ['a value', 'a@b.c', 'x@b.c', OLD, /\{\{ email \}\} \(t:2\), whose value comes from init.luau:2/],
  ['a secret', OLD, NEW, OLD, /comes from the secret "token"/],
  ['a copy of a secret', 'three', OLD, OLD, /line 5 has a copy of the secret "token"/],
  ['a copy of the old secret', 'three', OLD, NEW, /line 5 has a copy/],
  ['a copy of the new secret', 'three', NEW, NEW, /line 5 has a copy/],
  [
    'an old secret that has moved',
    /password (.*)/,
    `was $1!\npassword ${NEW}`,
    NEW,
    /its old value/,
  ],
])('%s is held back, and is on no screen', async (_, from, to, token, reason) => {
  const world = await applied();
  edit(world, '~/rc', from, to);
  world.faults({ keychain: { token } });
  const named = await niwa(world, 'pull', { targets: ['~/rc'] });
  expect([named.code, named.output]).toEqual([1, expect.stringMatching(reason)]);
  expect(named.output + (await diff(world))).not.toContain('hunter2');
  expect([world.read('@self/t'), leaks(world)]).toEqual([TEMPLATE, []]);
});

test("an edit merges with the config's new text, value and secret", async () => {
  const world = await applied();
  edit(world, '~/rc', 'three', 'mine');
  edit(world, '@self/t', 'one', 'theirs');
  world.config(line('x@b.c'));
  world.faults({ keychain: { token: NEW } });
  expect(await pulled(world)).toMatchObject([{ state: 'conflict', outcome: 'merged' }]);
  expect(await state(world)).toBe('pending');
  await apply(world);
  expect(world.read('~/rc')).toBe(`theirs\nemail = x@b.c\ntwo\npassword ${NEW}\nmine\n`);
  expect(leaks(world)).toEqual([]);
});

test('a password that moves from the text into a secret is masked in the old text too', async () => {
  const world = await applied(`niwa.file("~/rc", { content = niwa.render("a\\n${OLD}", {}) })`);
  world.config(
    'niwa.file("~/rc", { content = niwa.render("b\\n{p}", { p = niwa.secret "token" }) })',
  );
  expect(await diff(world)).toContain('-a\n+b\n <secret:token>\n');
});

test("keeping the config's side does not forget that the file holds a secret", async () => {
  const world = await applied();
  edit(world, '~/rc', 'one', 'mine');
  edit(world, '@self/t', 'one', 'theirs');
  const nothing = () => {};
  const person = {
    introduce: nothing,
    showEdits: nothing,
    finish: nothing,
    choose: async () => 'keep',
  };
  await pull(await openApp({ config: world.repo }), { person });
  world.config('niwa.file("~/rc", { content = "plain" })');
  expect(await diff(world)).not.toContain('hunter2');
  await apply(world);
  expect([world.read('~/rc'), leaks(world)]).toEqual(['plain', []]);
});

test('edits that overlap wait for a name', async () => {
  const world = await applied();
  edit(world, '~/rc', 'one', 'mine');
  edit(world, '@self/t', 'one', 'theirs');
  expect(await pulled(world)).toMatchObject([{ outcome: 'held', needsDecision: true }]);
  await ok(world, 'pull', { targets: ['~/rc'] });
  expect(world.read('@self/t')).toBe(TEMPLATE.replace('one', 'mine'));
  expect(await state(world)).toBe('in-sync');
});

test('an editor that loosens the mode has its text pulled, and the next apply tightens it', async () => {
  const world = await applied();
  fs.chmodSync(world.path('~/rc'), 0o644);
  expect(await pulled(world)).toMatchObject([{ outcome: 'held' }]);
  edit(world, '~/rc', 'one', 'mine');
  fs.chmodSync(world.path('~/rc'), 0o644);
  expect(await pulled(world)).toMatchObject([{ outcome: 'pulled' }]);
  await apply(world);
  expect(world.mode('~/rc')).toBe(0o600);
});

test('only pull and a diff ask the keychain, and a locked one holds the edit back', async () => {
  const world = await applied();
  edit(world, '~/rc', 'one', 'mine');
  world.faults({ keychain: { token: OLD }, keychainLocked: true });
  world.calls();
  await niwa(world, 'plan');
  await niwa(world, 'check', { notify: true });
  const { report } = await dashboard(await openApp({ config: world.repo }));
  expect(report.drift).toEqual(['file:~/rc']);
  expect(world.calls().filter((call) => /^security .* -g/.test(call))).toEqual([]);
  expect(await pulled(world)).toMatchObject([{ reason: expect.stringContaining('keychain') }]);
  expect(await diff(world)).toMatch(/^-\(not shown: .*keychain/m);
});

test("niwa.render's text is edited where it is a literal", async () => {
  const render = (text) =>
    `niwa.file("~/rc", {\n  content = niwa.render(${text}, { p = niwa.secret("token") }),\n})`;
  const world = await applied(render('[[\npassword {p}\n]]'));
  edit(world, '~/rc', /$/, 'login me\n');
  expect(await pulled(world)).toMatchObject([{ outcome: 'pulled' }]);
  expect(world.read('@self/init.luau')).toContain(render('[[\npassword {p}\nlogin me\n]]'));
  expect(await state(world)).toBe('in-sync');

  world.config(render('"password {p}\\n" .. "login me\\n"'));
  edit(world, '~/rc', 'me', 'you');
  expect(await pulled(world)).toMatchObject([{ reason: expect.stringContaining('computed') }]);
  expect(leaks(world)).toEqual([]);
});
