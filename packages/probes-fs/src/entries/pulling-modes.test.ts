import fs from 'node:fs';
import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

const chmod = (world, name, mode) => fs.chmodSync(world.path(name), mode);
const outcomes = (world) =>
  Object.fromEntries(
    world.json('pull', '--all').proposals.map((each) => [each.identity, each.outcome]),
  );

function applied(line, sources = ['a']) {
  const world = new World();
  for (const name of sources) world.write(`@self/files/${name}`, name);
  world.config(line);
  world.apply();
  return world;
}

const folder = (fields = '') =>
  applied(`niwa.file("~/d", { source = "@self/files/d"${fields} })`, ['d/a', 'd/b', 'd/c']);

/** Pulls everything, and checks that a machine which has never had `~/d` then gets the same. */
function expectToTravel(world) {
  const before = world.snapshot('~/d');
  world.ok('pull', '--all');
  expect([world.proposals(), world.niwa('plan').code]).toEqual([[], 0]);
  world.remove('~/d');
  world.remove(world.state);
  world.apply();
  expect(world.snapshot('~/d')).toEqual(before);
}

const LINES = [
  'source = "@self/files/a"',
  'content = "a"',
  'template = "@self/files/a"',
  'content = niwa.render("a", {})',
];

test.each(LINES.flatMap((fields) => ['600', '755'].map((mode) => [fields, mode])))(
  'a file of { %s } that is made %s is so on the next Mac',
  (fields, mode) => {
    const world = applied(`niwa.file("~/d/a", { ${fields} })`);
    chmod(world, '~/d/a', mode);
    expectToTravel(world);
  },
);

test('an edit and a new mode are taken by one pull', () => {
  const world = applied('niwa.file("~/d/a", { source = "@self/files/a" })');
  world.write('~/d/a', 'edited');
  chmod(world, '~/d/a', 0o600);
  expectToTravel(world);
});

test('a declared folder that is made private is so on the next Mac', () => {
  const world = applied('niwa.directory("~/d")');
  chmod(world, '~/d', 0o700);
  expectToTravel(world);
});

test.each([
  ['', { b: '600' }],
  ['', { b: '755' }],
  ['', { a: '600', b: '600', c: '600' }],
  ['', { a: '600', b: '700', c: '600' }],
  [', mode = "600"', { b: '644' }],
  [', mode = "600"', { a: '640', b: '640', c: '640' }],
])('the files of a folder%s that are made %j are so on the next Mac', (fields, modes) => {
  const world = folder(fields);
  for (const [name, mode] of Object.entries(modes)) chmod(world, `~/d/${name}`, mode);
  expectToTravel(world);
});

test('a folder whose files have all become private keeps its one line', () => {
  const world = folder();
  for (const name of 'abc') chmod(world, `~/d/${name}`, 0o600);
  world.ok('pull', '--all');
  expect(world.read('@self/init.luau').match(/^niwa\.file.*/gm)).toEqual([
    'niwa.file("~/d", { source = "@self/files/d", mode = "600" })',
  ]);
});

test('undo puts a file that got a line of its own back in its folder', () => {
  const world = folder();
  const before = world.snapshot('@self');
  chmod(world, '~/d/b', 0o600);
  world.ok('pull', '--all');
  world.undo();
  expect([world.snapshot('@self'), world.proposals()]).toEqual([before, ['file:~/d/b']]);
});

test('a file does not leave a source that another line uses too', () => {
  const world = applied(
    ['d', 'e'].map((to) => `niwa.file("~/${to}", { source = "@self/files/d" })`).join('\n'),
    ['d/a', 'd/b'],
  );
  chmod(world, '~/d/a', 0o600);
  expect([world.niwa('pull', '~/d/a').code, world.has('@self/files/d/a')]).toEqual([1, true]);
});

test("a file does not leave the condition that its folder's line is under", () => {
  const world = applied('if true then niwa.file("~/d", { source = "@self/files/d" }) end', [
    'd/a',
    'd/b',
  ]);
  chmod(world, '~/d/a', 0o600);
  expect(world.json('pull', '--all').proposals).toMatchObject([
    { outcome: 'held', reason: expect.stringContaining('is inside another statement') },
  ]);
});

test('a file that was private before niwa replaced it needs a decision', () => {
  const world = new World();
  world.write('~/a', 'mine', 0o600);
  world.config('niwa.file("~/a", { content = "a" })');
  world.apply('--force');
  expect(outcomes(world)).toEqual({ 'file:~/a': 'held' });
  world.ok('pull', '~/a');
  expect(world.read('@self/init.luau')).toContain('mode = "600"');
});

test('pull --all does not write back a mode that was deleted from its line', () => {
  const world = applied('niwa.file("~/a", { content = "a", mode = "600" })');
  world.config('niwa.file("~/a", { content = "a" })');
  world.apply();
  expect(outcomes(world)).toEqual({ 'file:~/a': 'held' });
});

test('a file that niwa made private for a secret is not proposed, even once the secret has gone', () => {
  const world = new World();
  world.config('niwa.file("~/a", { content = niwa.render("{t}", { t = niwa.secret("t") }) })');
  world.piping('a-long-enough-value\n', 'add', 'secret', 't');
  world.apply();
  expect([world.mode('~/a'), world.proposals()]).toEqual([0o600, []]);
  world.config('niwa.file("~/a", { content = "plain" })');
  world.apply();
  expect([world.mode('~/a'), world.proposals()]).toEqual([0o600, []]);
});
