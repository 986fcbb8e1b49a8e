import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

const FILE = (name, content) => `niwa.file("~/${name}", { content = "${content}" })`;
const sha256 = (text) => createHash('sha256').update(text).digest('hex');

test('each undo walks one apply further back, and needs no config', () => {
  const world = new World();
  for (const content of ['one', 'two']) {
    world.config(FILE('deep/er/a', content));
    world.apply();
  }
  expect(world.json('history').applies.map(({ id }) => id)).toEqual([2, 1]);
  world.remove('@self/init.luau');

  expect(world.niwa('undo').stderr).toContain('Run the same command with --yes');
  world.undo();
  expect(world.read('~/deep/er/a')).toBe('one');
  world.undo();
  expect(world.has('~/deep')).toBe(false);
  expect(world.undo().stdout).toBe('Nothing to undo.\n');
});

test('undo stops at a file changed since, passes one that is gone, and archives when forced', () => {
  const world = new World();
  world.config(FILE('a', 'a'), FILE('b', 'b'), FILE('c', 'c'));
  world.apply();
  world.write('~/b', 'edited');
  world.remove('~/c');

  const { steps, ok } = world.json('undo', '--yes');
  expect([ok, steps.map(({ outcome }) => outcome)]).toEqual([
    false,
    ['reversed', 'edited', 'unreached'],
  ]);
  expect([world.read('~/a'), world.read('~/b')]).toEqual(['a', 'edited']);
  world.undo('--force');
  expect(world.json('explain', '~/b').archived.map((copy) => world.read(copy))).toEqual(['edited']);
});

test('a forced undo archives a preference that was changed since', () => {
  const world = new World();
  world.config('niwa.dock { tilesize = 48 }');
  world.apply();
  world.preferences.write('com.apple.dock', { tilesize: 77 });
  expect(world.niwa('undo', '--yes').code).toBe(1);
  world.undo('--force');
  expect(world.read(world.json('explain', 'tilesize').archived[0])).toContain(
    '<integer>77</integer>',
  );
});

test("a target takes back one resource's newest step", () => {
  const world = new World();
  world.config(FILE('a', 'a'), FILE('b', 'b'));
  world.apply();
  world.config(FILE('a', 'a'), FILE('b', 'b'), FILE('c', 'c'));
  world.apply();
  world.undo(`${world.home}/a`);
  expect(['a', 'b', 'c'].map((name) => world.has(`~/${name}`))).toEqual([false, true, true]);
});

test('a damaged archive is not restored, and the file and its step stay', () => {
  const world = new World();
  world.write('~/a', 'mine');
  world.config(FILE('a', 'config'));
  world.apply('--force');
  world.write(world.json('explain', '~/a').archived[0], 'rot');

  expect(world.niwa('undo', '--yes')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('damaged'),
  });
  expect([fs.readdirSync(world.home), world.read('~/a')]).toEqual([['a'], 'config']);
  expect(world.journal().applies).toHaveLength(1);
});

test('pruning takes only old bytes that niwa wrote and no undo needs', () => {
  const world = new World();
  world.write('~/a', 'mine');
  for (const content of ['one', 'two']) {
    world.config(FILE('a', content));
    world.apply('--force');
  }
  world.undo();
  world.undo();
  world.config(FILE('a', 'three'));
  world.apply('--force');
  world.config(FILE('a', 'four'));
  world.apply();
  const copies = () => world.json('explain', '~/a').archived;
  for (const copy of copies()) fs.utimesSync(copy, 0, 0);

  world.config(FILE('a', 'four'), FILE('b', ''));
  world.apply();
  expect(
    copies()
      .map((copy) => world.read(copy))
      .sort(),
  ).toEqual(['mine', 'three']);
});

test('what niwa 0.1 applied is undone from its journal and archive, under its own spellings', () => {
  const world = new World();
  const identity = `file:${world.home}/my_rc`;
  const folder = identity.replaceAll('_', '__').replaceAll('/', '_s');
  for (const text of ['mine', 'one'])
    world.write(`${world.state}/archive/${folder}/${sha256(text)}`, text);
  world.write('~/my_rc', 'two');
  world.preferences.write('org.example', { Token: 'plain' });
  const written = (text) => ({
    identity,
    effect: { FileWritten: { previous: sha256(text), previous_mode: 0o640 } },
  });
  const token = {
    identity: 'defaults:org.example:Token',
    effect: { DefaultsSet: { previous: { Str: 'Data([1, 255])' } } },
  };
  const journal = {
    schema: 1,
    acknowledged: {
      [identity]: { spec: { Map: { content: { Str: 'two' } } }, bytes: sha256('two') },
      [token.identity]: { spec: { Map: { value: { Str: 'plain' } } } },
    },
    applies: [
      { id: 1, steps: [written('mine')] },
      { id: 2, steps: [written('one'), token] },
      { id: 3, steps: [] },
    ],
  };
  world.write(`${world.state}/journal.json`, JSON.stringify(journal));
  world.config(FILE('my_rc', 'three'));
  expect(world.states()).toEqual({ 'file:~/my_rc': 'pending' });

  world.undo();
  expect(world.preferences.read('org.example')).toEqual({ Token: Uint8Array.of(1, 255) });
  world.undo();
  expect([world.read('~/my_rc'), world.mode('~/my_rc')]).toEqual(['mine', 0o640]);
  expect(world.states()).toEqual({ 'file:~/my_rc': 'protected' });
});

test('a target is never taken for a longer name', () => {
  const world = new World();
  world.config(FILE('.zshrc.local', ''));
  world.apply();
  expect(world.niwa('undo', '--yes', 'file:~/.zshrc')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('file:~/.zshrc.local'),
  });
  expect(world.has('~/.zshrc.local')).toBe(true);
  world.undo('zshrc');
  expect(world.has('~/.zshrc.local')).toBe(false);
});

test('a target says that the line which add wrote stays, and what it advises takes the line out', () => {
  const world = new World();
  world.config();
  world.ok('add', 'brew', 'jq');
  expect(world.undo('jq').stdout).toContain(
    'That add also edited the config, which was not undone. While a line declares brew.formula:jq, the next apply brings it back; `niwa remove brew.formula:jq` takes the line out.',
  );
  expect(world.states()).toEqual({ 'brew.formula:jq': 'pending' });
  world.apply();
  expect(world.json('undo', '--yes', 'jq').notes).toEqual([]);
  world.ok('remove', '--yes', 'brew.formula:jq');
  expect(world.states()).toEqual({});
});

test('a target says that the line which remove took out stays out', () => {
  const world = new World();
  world.config(FILE('a', 'a'));
  world.apply();
  world.ok('remove', '--yes', '~/a');
  expect(world.json('undo', '--yes', '~/a').notes).toEqual([
    'That remove also edited the config, which was not undone. Declare file:~/a again if it is to stay.',
  ]);
  expect([world.read('~/a'), world.states()]).toEqual(['a', {}]);
});

test('a path that the shell has spelled out and that names nothing is repeated as it was typed', () => {
  const world = new World();
  world.config(FILE('.rc', ''));
  world.apply();
  expect(world.niwa('undo', '--yes', `${world.home}/.r`).stderr).toContain(
    '"~/.r"\n  > file:~/.rc',
  );
  for (const verb of ['undo', 'explain', 'edit', 'forget', 'pull', 'apply --yes --force'])
    expect(world.niwa(...verb.split(' '), `${world.home}/.x`).stderr).toContain('"~/.x"');
});

test('a forced removal is not called an overwriting, and undo brings the file back', () => {
  const world = new World();
  world.write('~/a', 'mine');
  world.config('niwa.file("~/a", niwa.absent)');
  expect(world.apply('--force').stdout).toContain('archive and remove a file; forced\n');
  world.undo();
  expect(world.read('~/a')).toBe('mine');
});
