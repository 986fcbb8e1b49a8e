import { expect, test } from 'vitest';
import { sha256 } from '../support/upstream.ts';
import { World } from '../support/world.ts';

function holding(file, text, ...lines) {
  const world = new World({ platform: 'linux' });
  world.config(...lines);
  world.write(file, text);
  return world;
}

/** The file as apply makes it from nothing, once `add keys` has taken it in. */
function rebuilt(file, text) {
  const world = holding(file, text);
  world.ok('add', 'keys', file);
  world.ok('plan');
  const next = holding(file, '');
  for (const name of ['@self/init.luau', '@self/modules/inbox.luau'])
    next.write(name, world.read(name));
  next.apply('--verify');
  return next.read(file);
}

const asKeys = (values) => values.map((value, at) => `k${at}: ${value}\n`).join('');

test.each([
  ['numbers', asKeys(['3.10', '1.0', '-0.0', '1e3', '1.0e+3', '0x1F', '0o17', '+1', '.5', '08'])],
  ['what older readers resolve', asKeys(['1_0.5', '-0x1F', '1:30.5', '2030-01-31 9:00:00 -5'])],
  ["Ruby's symbols", ':verbose: :always\n'],
  ['names that are not text', '1e3: a\n0o7: b\n12:30: c\n~: d\n'],
  ['tagged scalars', asKeys(['!!binary aGk=', '!!float 1', '!<tag:example.org,2030:a> b'])],
  ['tagged collections', asKeys(['!override ["80:80"]', '!Ref { 80: !If [a, 3.10] }'])],
])("YAML's %s reach the next machine as written", (_, text) => {
  expect(rebuilt('~/a.yml', text)).toBe(text);
});

test.each([
  ['k: !override # why!\n  - a\n  - b: 1\nz: 1\n', 'k: !override [a, { b: 1 }]\nz: 1\n'],
  ['k: !reset\nz: !!str\n', 'k: !reset ""\nz: ""\n'],
  ['%TAG !e! tag:example.org,2030:\n---\nk: !e!a b\n', 'k: !<tag:example.org,2030:a> b\n'],
  ['k: !!set\n  ? a\n', 'k: !!set { a: null }\n'],
])('%j keeps its meaning in another layout', (text, written) => {
  expect(rebuilt('~/a.yml', text)).toBe(written);
});

test.each([
  ['a.json', '{"k":[1.0,1,-0.0,1e400,12345678901234567890]}'],
  ['a.toml', 'k=[1.0,1,-0.0,9223372036854775807,07:32:00.123456]'],
])('the numbers of %s keep their types and their digits', (name, text) => {
  expect(rebuilt(`~/${name}`, text).replace(/\s/g, '')).toBe(text);
});

test.each([
  ['3.1', '3.10'],
  ['[a]', '!override [a]'],
])('%s that becomes %s by hand is drift, and is pulled', (before, after) => {
  const world = holding('~/a.yml', '', `niwa.yaml("~/a.yml", { k = niwa.literal("${before}") })`);
  world.apply();
  world.write('~/a.yml', `k: ${after}\n`);
  expect(world.states()).toEqual({ 'yaml:~/a.yml:k': 'drift' });
  world.ok('pull', '--all');
  expect(world.read('@self/init.luau')).toContain(`niwa.literal("${after}")`);
});

test.each([
  ['!override\n  - a\n  - b', '{ "a" }', '\n  - a'],
  ['!Ref { a: 1 }', '2', ' 2'],
  ['!!str 1', '2', ' 2'],
  ['!reset', '2', ' 2'],
  ['0.50', '2', ' 2.0'],
])('%j is replaced whole, and undo brings it back', (old, value, written) => {
  const text = `a: |\n  !x\nb: !y "!z" # !\nk: ${old}\n`;
  const world = holding('~/a.yml', text, `niwa.yaml("~/a.yml", { k = ${value} })`);
  world.apply();
  expect(world.read('~/a.yml')).toBe(text.replace(`k: ${old}`, `k:${written}`));
  world.write('~/a.yml', `${world.read('~/a.yml')}z: 1\n`);
  world.undo();
  expect(world.read('~/a.yml')).toBe(`${text}z: 1\n`);
});

test.each([
  ['--- !settings\nk: 1\n', 'the tag on the whole file'],
  ['k:\n  ? [a, b]\n  : 1\n', 'a name that has a tag, or is an alias, a list or a map'],
])('%j is held back with the reason', (text, reason) => {
  const { code, stderr } = holding('~/a.yml', text).niwa('add', 'keys', '~/a.yml');
  expect([code, stderr.replace(/\s+/g, ' ')]).toEqual([1, expect.stringContaining(reason)]);
});

test('a credential or a copy of a secret under a tag stays out of the repo', () => {
  const token = ['ghp', sha256('made up').slice(0, 36)].join('_');
  const world = holding('~/a.yml', '');
  world.piping('canary-of-a-tag', 'add', 'secret', 't');
  world.config('niwa.yaml("~/a.yml", { s = niwa.secret("t") })');
  world.apply();
  const added = `a: !x [${token}]\nb: !x [canary-of-a-tag]\nc: !x { password: Zq8vLm2Xw9Rt4Kp7 }\nd: 1\n`;
  world.write('~/a.yml', world.read('~/a.yml') + added);
  world.ok('add', 'keys', '~/a.yml');
  expect(Object.keys(world.states()).sort()).toEqual(['yaml:~/a.yml:d', 'yaml:~/a.yml:s']);
});

test('a step that recorded what it found as niwa 0.3 read it is undone once the bytes are back', () => {
  const text = 'a: 3.10\nb: no\n';
  const world = holding('~/a.yml', text, 'niwa.yaml("~/a.yml", { a = 4, b = "x" })');
  world.apply();
  const journal = world.journal();
  const steps = journal.applies.at(-1).steps;
  expect(steps).toHaveLength(2);
  for (const step of steps) delete step.checksum;
  delete steps[0].effect.KeyEdited.modified;
  steps[0].found.spec.Map.value = { Float: 3.1 };
  steps[1].found.spec.Map.value = { Str: 'no' };
  world.write(`${world.state}/journal.json`, JSON.stringify(journal));
  expect(world.ok('undo', '--yes').stdout).toMatch(/back to 3\.1\n/);
  expect([world.read('~/a.yml'), world.journal().acknowledged]).toEqual([text, {}]);
});
