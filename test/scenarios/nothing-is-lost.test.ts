import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createMachine, createWriter } from '@niwa/machine';
import { expect, test } from 'vitest';
import { onTerminal } from '../support/terminal.ts';
import { World } from '../support/world.ts';

const IS_ROOT = process.getuid() === 0;
const archived = (world) => Object.values(world.snapshot(`${world.state}/archive`)).join('\n');

function withSource(text) {
  const world = new World();
  world.write('@self/files/a', text);
  world.config('niwa.file("~/a", { source = "@self/files/a" })');
  return world;
}

/** Loses the history, so that no undo needs a copy, and lets half a year pass before an apply. */
function prune(world) {
  world.write(`${world.state}/journal.json`, JSON.stringify({ ...world.journal(), applies: [] }));
  const then = new Date(Date.now() - 180 * 86_400_000);
  for (const name of Object.keys(world.snapshot(world.state)))
    fs.utimesSync(`${world.state}/${name}`, then, then);
  world.write('@self/files/a', 'the last');
  world.apply();
}

test("only niwa's own output is ever pruned", () => {
  const world = withSource('there first');
  world.write('~/a', 'there first');
  world.apply();
  for (const text of ['output one', 'output two']) {
    world.write('@self/files/a', text);
    world.apply();
  }
  for (const text of ['pulled one', 'pulled two']) {
    world.write('~/a', text);
    world.ok('pull', '--all');
  }
  world.write('@self/files/a', 'output three');
  world.apply();
  world.write('~/a', 'forced over');
  world.apply('--force');
  expect(archived(world)).toContain('output one');

  prune(world);
  for (const text of ['there first', 'pulled one', 'pulled two', 'forced over'])
    expect(archived(world)).toContain(text);
  expect(archived(world)).not.toContain('output one');
});

test("output that a person later wrote too is theirs, and niwa 0.2's marks count for nothing", () => {
  const world = withSource('twice');
  world.apply();
  world.write('@self/files/a', 'next');
  world.apply();
  world.write('~/a', 'twice');
  world.apply('--force');
  const old = `${world.state}/archive/file:~_sold/${'0'.repeat(64)}`;
  world.write(old, 'marked long ago');
  world.write(`${old}.written`, '');
  prune(world);
  expect(archived(world)).toMatch(/twice.*marked long ago/s);
});

test('a replaced file keeps its owner and attributes, and a removed one gets them back', () => {
  const world = withSource('new');
  world.write('~/a', 'mine', 0o440);
  const [path, { files }] = [world.path('~/a'), createMachine({ env: world.env })];
  const traits = {
    owner: IS_ROOT ? 4242 : process.getuid(),
    group: IS_ROOT ? 77 : process.getgroups().at(-1),
  };
  const attributes = { 'user.tag': btoa('red\0') };
  fs.chmodSync(path, 0o640);
  createWriter({ env: world.env }).files.setTraits(path, { ...traits, attributes });
  fs.chmodSync(path, 0o440);
  const now = () => ({ ...files.stat(path), ...files.attributes(path) });
  const expected = { ...traits, mode: 0o440, ...attributes };
  expect(now()).toMatchObject(expected);

  world.apply('--force');
  expect(now()).toMatchObject(expected);
  world.config();
  world.ok('pull', '--remove', '~/a');
  world.undo();
  expect(now()).toMatchObject(expected);
  world.undo();
  expect([now(), world.read('~/a')]).toMatchObject([expected, 'mine']);
});

test('undo sees a change to a part that no line claims', () => {
  const world = withSource('new');
  world.apply();
  fs.chmodSync(world.path('~/a'), 0o600);
  expect(world.niwa('undo', '--yes')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('has changed since'),
  });
  expect(world.mode('~/a')).toBe(0o600);
});

test('a forced undo archives the value of a kind that never thinks of it', () => {
  const world = new World();
  world.config('niwa.link("~/a", { to = "/declared" })', 'niwa.hosts { ["a.test"] = "10.0.0.1" }');
  world.apply();
  world.remove('~/a');
  world.link('~/a', '/by-hand');
  world.write(`${world.etc}/hosts`, '10.7.7.7 a.test\n');
  world.undo('--force');
  expect(archived(world)).toContain('/by-hand');
  expect(archived(world)).toContain('10.7.7.7');
});

test('undo writes nothing through a link that has come to lead into the repo', () => {
  const world = new World();
  world.write('~/d/a', 'mine');
  world.config('niwa.file("~/d/a", { content = "new" })');
  world.apply('--force');
  fs.renameSync(world.path('~/d'), world.path('@self/d'));
  world.link('~/d', '@self/d');
  expect(world.undo('--force').stdout).toMatch(/passed over: .*inside the config repo/);
  expect(world.read('@self/d/a')).toBe('new');
});

test('an add is undone whole or not at all', () => {
  const world = new World();
  world.config();
  world.write('~/a', 'mine');
  world.ok('add', 'file', '~/a');
  world.write('@self/files/a', 'edited since');
  const before = world.snapshot('@self');
  expect(world.niwa('undo', '--yes').code).toBe(1);
  expect(world.snapshot('@self')).toEqual(before);
});

test('undo follows a config repo that has moved, and history names each verb', () => {
  const world = withSource('one');
  world.apply();
  world.write('~/a', 'two');
  world.ok('pull', '--all');
  expect(world.ok('history').stdout).toMatch(/^pull 2 .*\n {2}config:files\/a .*\n\napply 1 /);

  const former = world.repo;
  world.repo = `${world.folder}/moved`;
  fs.renameSync(former, world.repo);
  fs.mkdirSync(former);
  expect(world.undo().stdout).toContain('pull 2');
  expect([world.read('@self/files/a'), fs.readdirSync(former)]).toEqual(['one', []]);
});

test('a pull of niwa 0.2 is not undone in the place of a repo that has moved', () => {
  const world = withSource('one');
  world.apply();
  world.write('~/a', 'two');
  world.ok('pull', '--all');
  const journal = `${world.state}/journal.json`;
  const asReleased = (key, value) =>
    ['checksum', 'previous_modified'].includes(key) ? undefined : value;
  world.write(journal, JSON.stringify(world.journal(), asReleased).replaceAll('/./', '/'));
  const former = world.repo;
  world.repo = `${world.folder}/moved`;
  fs.renameSync(former, world.repo);
  expect(world.niwa('undo', '--yes').stderr).toContain('no longer where this step changed it');
  expect(world.has(former)).toBe(false);
});

test.each([
  ['a link to nowhere', (world, path) => world.link(path, '/not/mounted'), 'which is not there'],
  [
    'a misspelt key',
    (world, path, text) => world.write(path, text.replace('"applies"', '"applied"')),
    'no "applies"',
  ],
  [
    'a history that is no list',
    (world, path) => world.write(path, JSON.stringify({ schema: 1, acknowledged: {}, applies: 1 })),
    'is damaged',
  ],
  ['a pipe', (_, path) => spawnSync('mkfifo', [path]), 'where a file is needed'],
])('a journal that is %s is not taken for empty', (_, damage, complaint) => {
  const world = withSource('one');
  world.apply();
  const path = `${world.state}/journal.json`;
  const text = world.read(path);
  world.remove(path);
  damage(world, path, text);
  for (const verb of [['plan'], ['apply', '--yes'], ['undo', '--yes']])
    expect(world.niwa(...verb)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(complaint),
    });
});

test('a journal that is a link stays one', () => {
  const world = withSource('one');
  world.apply();
  fs.renameSync(`${world.state}/journal.json`, world.path('~/journal'));
  world.link(`${world.state}/journal.json`, '~/journal');
  world.undo();
  expect(JSON.parse(world.read('~/journal')).applies).toEqual([]);
});

test.runIf(IS_ROOT)("under sudo, nothing is written in another user's home", () => {
  const world = withSource('one');
  fs.chownSync(world.home, 4242, 77);
  world.env.SUDO_USER = 'me';
  expect(world.niwa('apply', '--yes').stderr).toContain('Run it without sudo');
  expect([world.has('~/a'), world.has(world.state), world.niwa('plan').code]).toEqual([
    false,
    false,
    2,
  ]);
});

test("--purge deletes a person's own copies only after a yes", async () => {
  const world = withSource('new');
  world.write('~/a', 'mine');
  world.apply('--force');
  expect(world.niwa('uninstall', '--purge').stderr).toContain('1 version of your own files');
  const refused = onTerminal(world, 'uninstall', '--purge');
  await refused.answer('Delete it?', 'n\r');
  await refused.ended;
  expect(archived(world)).toContain('mine');
  world.ok('uninstall', '--purge', '--yes');
  expect(world.has(world.state)).toBe(false);
});
