import fs from 'node:fs';
import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';
import { createMachine, createWriter } from '../../../machine/src/index.ts';

const LONG_AGO = new Date('2020-02-02T02:02:02.250Z');
const statOf = (world, name) => fs.statSync(world.path(name));
const tag = (world, name, attributes) =>
  createWriter({ env: world.env }).files.setTraits(world.path(name), {
    owner: statOf(world, name).uid,
    group: statOf(world, name).gid,
    attributes,
  });
const tagsOf = (world, name) =>
  createMachine({ env: world.env }).files.attributes(world.path(name));
const RED = { 'user.tag': btoa('red') };

function linked(line, [one, other] = ['~/a', '~/b'], world = new World()) {
  world.write(one, 'a = 1\n');
  fs.linkSync(world.path(one), world.path(other));
  world.config(line);
  const both = () => [world.read(other), statOf(world, one).ino === statOf(world, other).ino];
  return { world, both };
}

test.each([
  ['a whole file', 'niwa.file("~/a", { content = "a = 2\\n" })'],
  ['a shared file', 'niwa.toml("~/a", { a = 2 })'],
])('%s stays one file with its other hard link, through an apply and its undo', (_, line) => {
  const { world, both } = linked(line);
  world.apply('--force');
  expect(both()).toEqual(['a = 2\n', true]);
  world.undo();
  expect(both()).toEqual(['a = 1\n', true]);
  expect(Object.keys(world.snapshot())).toEqual(['', 'a', 'b']);
});

test("a file with a Mac's ACL stays the same file, and so keeps it", () => {
  const world = new World();
  const names = ['~/listed', '~/plain'];
  for (const name of names) world.write(name, 'old');
  world.config(...names.map((name) => `niwa.file("${name}", { content = "new" })`));
  world.program('/usr/bin/find', `printf '%s\\0' '${world.path('~/listed')}'`);
  // An open file keeps its inode's number from being given out again.
  const held = names.map((name) => fs.openSync(world.path(name), 'r'));
  const same = () =>
    names.map((name, at) => statOf(world, name).ino === fs.fstatSync(held[at]).ino);
  world.apply('--force');
  expect([names.map((name) => world.read(name)), same()]).toEqual([
    ['new', 'new'],
    [true, false],
  ]);
  world.undo();
  expect([world.read('~/listed'), same()[0]]).toEqual(['old', true]);
  expect(Object.keys(world.snapshot())).toEqual(['', 'listed', 'plain']);
  for (const descriptor of held) fs.closeSync(descriptor);
});

test.each([
  ['a whole file', 'niwa.file("~/a", { content = niwa.render("{s}", { s = niwa.secret("s") }) })'],
  ['a key', 'niwa.toml("~/a", { a = niwa.secret("s") })'],
])("a secret in %s does not reach the file's other hard link", (_, line) => {
  const { world, both } = linked(line);
  world.piping('plum-orchard', 'add', 'secret', 's');
  world.apply('--force');
  expect(world.read('~/a')).toContain('plum-orchard');
  expect(both()).toEqual(['a = 1\n', false]);
});

test('a hard link in the config repo is not written through', () => {
  const { world, both } = linked('niwa.toml("~/a", { a = 2 })', ['~/a', '@self/a.toml']);
  world.apply();
  expect([world.read('~/a'), ...both()]).toEqual(['a = 2\n', 'a = 1\n', false]);
});

test('a hard link that another line declares keeps what that line says', () => {
  const other = 'niwa.file("~/b", { content = "a = 1\\n" })';
  const { world, both } = linked(`${other} niwa.file("~/a", { content = "a = 1\\n" })`);
  world.apply();
  world.config(other, 'niwa.file("~/a", { content = "new" })');
  world.apply();
  expect([world.read('~/a'), ...both()]).toEqual(['new', 'a = 1\n', false]);
});

test('a hard-linked file stays one file through sudo', () => {
  const world = new World();
  const line = 'niwa.file("/etc/a", { content = "new", privileged = true })';
  const { both } = linked(line, [`${world.etc}/a`, `${world.etc}/b`], world);
  world.dropRights();
  world.apply('--force');
  expect([both(), fs.readdirSync(world.etc)]).toEqual([
    ['new', true],
    ['a', 'b'],
  ]);
});

test.each([
  ['one content stay one file', 'x', true],
  ['two contents become two files', 'x and y', false],
])('two names of one file that are declared with %s', (_, content, isOne) => {
  const { world, both } = linked(
    `niwa.file("~/a", { content = "x" }) niwa.file("~/b", { content = "${content}" })`,
  );
  world.apply('--force');
  expect([world.read('~/a'), ...both()]).toEqual(['x', content, isOne]);
});

test.each([
  ['replaced', '{ content = "new" }'],
  ['removed', 'niwa.absent'],
])('undo gives a file that was %s its modification time', (_, options) => {
  const world = new World();
  world.write('~/a', 'mine');
  fs.utimesSync(world.path('~/a'), LONG_AGO, LONG_AGO);
  world.config(`niwa.file("~/a", ${options})`);
  world.apply('--force');
  world.undo();
  expect(statOf(world, '~/a').mtime).toEqual(LONG_AGO);
});

test.each([
  ['replaced', '"new"'],
  ['removed', 'niwa.absent'],
])('through sudo, a file that was %s comes back with its attributes and its time', (_, content) => {
  const world = new World();
  const motd = `${world.etc}/motd`;
  world.write(motd, Buffer.from([0xff, 0, 1]));
  tag(world, motd, RED);
  fs.utimesSync(motd, LONG_AGO, LONG_AGO);
  world.config(`niwa.file("/etc/motd", { content = ${content}, privileged = true })`);
  world.dropRights();
  world.apply('--force');
  world.undo();
  expect([[...fs.readFileSync(motd)], tagsOf(world, motd), statOf(world, motd).mtime]).toEqual([
    [0xff, 0, 1],
    RED,
    LONG_AGO,
  ]);
});

test('undo keeps the attributes that a file has gained since the apply', () => {
  const world = new World();
  world.write('~/a', 'mine');
  world.config('niwa.file("~/a", { content = "new" })');
  world.apply('--force');
  tag(world, '~/a', RED);
  world.undo();
  expect([world.read('~/a'), tagsOf(world, '~/a')]).toEqual(['mine', RED]);
});

test('undo does not take away a file that has been tagged, unless it is forced', () => {
  const world = new World();
  world.config('niwa.file("~/a", { content = "new" })');
  world.apply();
  tag(world, '~/a', RED);
  expect([world.niwa('undo', '--yes').output, world.has('~/a')]).toEqual([
    expect.stringContaining('user.tag'),
    true,
  ]);
  world.undo('--force');
  expect(world.has('~/a')).toBe(false);
  expect(JSON.stringify(world.snapshot(`${world.state}/archive`))).toContain(RED['user.tag']);
});

test.each([
  ['declared', 'niwa.directory("~/d")'],
  ['made for a file', 'niwa.file("~/d/a", { content = "" })'],
])('undo leaves a folder that was %s, once it has been given another mode', (_, line) => {
  const world = new World();
  world.config(line);
  world.apply();
  fs.chmodSync(world.path('~/d'), 0o700);
  world.undo();
  expect(world.snapshot('~/d')).toEqual({ '': '40700' });
});
