import fs from 'node:fs';
import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

const FOLDER = 'niwa.file("~/d", { source = "@self/files/d" })';
const LITTER = ['.git', '.DS_Store', '._a', '.a.swp', 'a~', '#a#', '.#a', 'sub/b~'];
const filesIn = (world, folder) =>
  Object.keys(world.snapshot(folder)).filter((name) =>
    fs.statSync(world.path(`${folder}/${name}`)).isFile(),
  );
const outcomes = (world) =>
  Object.fromEntries(
    world.json('pull', '--all').proposals.map((each) => [each.identity, each.outcome]),
  );
const chmod = (world, name, mode) => fs.chmodSync(world.path(name), mode);

function managed(...lines) {
  const world = new World();
  world.write('@self/files/d/a', 'a');
  world.config(FOLDER, ...lines);
  return world;
}

/** What the config makes of a folder on a machine that has never had it. */
function onTheNextMac(world, folder) {
  world.remove(folder);
  world.remove(world.state);
  world.apply();
  return world.snapshot(folder);
}

test("a source's litter is not applied", () => {
  const world = managed();
  for (const name of LITTER) world.write(`@self/files/d/${name}`, 'x');
  world.apply();
  expect(filesIn(world, '~/d')).toEqual(['a']);
});

test('litter is not pulled', () => {
  const world = managed();
  world.apply();
  for (const name of LITTER) world.write(`~/d/${name}`, 'x');
  expect(world.proposals()).toEqual(['directory:~/d/sub']);
});

test('litter is not added', () => {
  const world = new World();
  world.config();
  for (const name of ['a', ...LITTER]) world.write(`~/d/${name}`, 'x');
  world.ok('add', 'file', '~/d');
  expect(filesIn(world, '@self/files/d')).toEqual(['a']);
});

test('litter is not imported', () => {
  const world = new World();
  world.config();
  for (const name of ['a', 'b', ...LITTER]) world.write(`~/dots/.config/d/${name}`, 'x');
  world.write('~/dots/.zshrc', 'x');
  world.ok('import', world.path('~/dots'));
  expect(filesIn(world, '@self/files').sort()).toEqual(['config/d/a', 'config/d/b', 'zshrc']);
});

test('a submodule that has not been checked out is named, and declares no empty folder', () => {
  const world = managed();
  world.remove('@self/files/d/a');
  world.write('@self/.gitmodules', '[submodule "d"]\r\n\tpath = files/d\r\n');
  expect(world.niwa('plan').output).toContain(
    '@self/files/d is a submodule that has not been checked out',
  );
});

test('pull proposes nothing of a clone that a line declares', () => {
  const world = managed();
  world.config(FOLDER, `niwa.git("~/d/plugins/tpm", { url = "${world.repo}" })`);
  world.commit();
  world.apply();
  expect([world.has('~/d/plugins/tpm/init.luau'), world.proposals()]).toEqual([true, []]);
});

test('pull names a clone that no line declares, and copies none of its files', () => {
  const world = managed();
  world.apply();
  for (const name of ['.git/HEAD', 'one', 'two']) world.write(`~/d/plugins/tpm/${name}`, 'x');
  expect(outcomes(world)).toEqual({ 'file:~/d/plugins/tpm': 'held' });
});

test.each([
  ['a clone', '.git/HEAD'],
  ['a work tree', '.git'],
])('add names %s below the folder, and copies none of its files', (_, marker) => {
  const world = new World();
  world.config();
  for (const name of ['a', 'theme/one', `theme/${marker}`]) world.write(`~/d/${name}`, 'x');
  expect(world.ok('add', 'file', '~/d').stdout).toContain('niwa add git ~/d/theme');
  expect(filesIn(world, '@self/files')).toEqual(['d/a']);
});

test('add takes the files of a clone that is named itself', () => {
  const world = managed();
  world.apply();
  for (const name of ['.git/HEAD', 'one']) world.write(`~/d/theme/${name}`, 'x');
  world.ok('add', 'file', '~/d/theme');
  expect(filesIn(world, '@self/files/d')).toEqual(['a', 'theme/one']);
});

const NOT_CARRIED = ['.DS_Store', '.a.swp', 'debug.log'];

test.each(NOT_CARRIED)('an added folder that holds only %s comes back empty', (name) => {
  const world = new World();
  world.config();
  for (const each of ['a', `empty/${name}`]) world.write(`~/d/${each}`, 'x');
  world.ok('add', 'file', '~/d');
  expect(Object.keys(onTheNextMac(world, '~/d'))).toEqual(['', 'a', 'empty']);
});

test.each(NOT_CARRIED)('a pulled folder that holds only %s comes back empty', (name) => {
  const world = managed();
  world.apply();
  world.write(`~/d/empty/${name}`, 'x');
  world.ok('pull', 'directory:~/d/empty');
  expect(Object.keys(onTheNextMac(world, '~/d'))).toEqual(['', 'a', 'empty']);
});

test('add leaves a file to the line that has a part of it, and takes the rest', () => {
  const world = new World();
  world.write('~/d/a', 'a');
  world.config('niwa.json("~/d/settings.json", { size = 1 })');
  world.apply();
  expect(world.ok('add', 'file', '~/d').stdout).toContain(
    '~/d/settings.json was passed over: it belongs to json:',
  );
  expect(filesIn(world, '@self/files/d')).toEqual(['a']);
});

test('a file of a folder that is forgotten stays forgotten, until it is added', () => {
  const world = managed();
  world.write('@self/files/d/b', 'b');
  world.apply();
  world.ok('forget', '~/d/b');
  world.ok('pull', '--all');
  expect([world.has('@self/files/d/b'), world.proposals()]).toEqual([false, []]);
  world.ok('add', 'file', '~/d/b');
  expect(world.read('@self/files/d/b')).toBe('b');
});

test('what was in a folder before it was applied needs a decision, and what comes later does not', () => {
  const world = managed();
  world.write('~/d/earlier', 'x');
  world.write('~/d/projects/one', 'x');
  world.apply();
  world.write('~/d/later', 'x');
  world.write('~/d/projects/two', 'x');
  world.ok('pull', '--all');
  expect(filesIn(world, '@self/files/d')).toEqual(['a', 'later']);
  world.ok('pull', '~/d/earlier');
  expect(world.has('@self/files/d/earlier')).toBe(true);
});

test.each([
  ['missing', (world, file) => world.remove(file)],
  ['damaged', (world, file) => world.write(file, '{"~/d": 1')],
])('with the baseline %s, every new file needs a decision', (_, spoil) => {
  const world = managed();
  world.apply();
  spoil(world, `${world.state}/folders.json`);
  world.write('~/d/later', 'x');
  expect(outcomes(world)).toEqual({ 'file:~/d/later': 'held' });
});

const STATE = ['history.jsonl', 'fish_history', 'debug.log', 'logs/today', 'Session.json'];
const SETTINGS = ['history.zsh', 'lazy-lock.json', 'session.lua'];

test("pull --all takes a new setting, but not an app's state", () => {
  const world = managed();
  world.apply();
  for (const name of [...STATE, ...SETTINGS]) world.write(`~/d/${name}`, 'x');
  world.ok('pull', '--all');
  expect(filesIn(world, '@self/files/d').sort()).toEqual(['a', ...SETTINGS]);
});

test("add takes a folder's settings, and an app's state only by name", () => {
  const world = new World();
  world.config();
  for (const name of [...STATE, ...SETTINGS]) world.write(`~/d/${name}`, 'x');
  expect(world.ok('add', 'file', '~/d').stdout).toContain('~/d/debug.log was passed over');
  world.ok('add', 'file', '~/d/debug.log');
  expect(filesIn(world, '@self/files/d').sort()).toEqual(['debug.log', ...SETTINGS]);
});

const MODULES = ['lua/cache/init.lua', 'lua/history/ui/list.lua'];
const LIKE_MODULES = ['cache/a.lua', 'cache/index', 'node_modules/a/a.js', 'sessions/last.vim'];

test('add takes a folder that is named like state and holds only source code', () => {
  const world = new World();
  world.config();
  for (const name of [...MODULES, ...LIKE_MODULES]) world.write(`~/d/${name}`, 'x');
  world.ok('add', 'file', '~/d');
  expect(filesIn(world, '@self/files/d').sort()).toEqual(MODULES);
});

test('pull --all takes a folder that is named like state and holds only source code', () => {
  const world = managed();
  world.apply();
  for (const name of [...MODULES, ...LIKE_MODULES]) world.write(`~/d/${name}`, 'x');
  world.ok('pull', '--all');
  expect(filesIn(world, '@self/files/d').sort()).toEqual(['a', ...MODULES]);
});

function furnish(world) {
  world.write('~/d/a', 'a');
  world.write('~/d/b', 'b', 0o755);
  world.write('~/d/private', 'c', 0o600);
  world.write('~/d/team', 'd', 0o640);
  world.write('~/d/fixed', 'f', 0o444);
  world.write('~/d/keys/public', 'e');
  fs.mkdirSync(world.path('~/d/empty'));
  world.link('~/d/near', 'a');
  world.link('~/d/far', '~/elsewhere');
  chmod(world, '~/d/keys', 0o700);
  chmod(world, '~/d', 0o700);
  return world.snapshot('~/d');
}

test('an added folder comes back with its modes, its links and its empty folders', () => {
  const world = new World();
  world.config();
  const before = furnish(world);
  world.ok('add', 'file', '~/d');
  expect([world.proposals(), onTheNextMac(world, '~/d')]).toEqual([[], before]);
});

test('one undo takes back all the lines of an added folder', () => {
  const world = new World();
  world.config();
  const before = [furnish(world), world.snapshot('@self')];
  world.ok('add', 'file', '~/d');
  world.undo();
  expect([world.snapshot('~/d'), world.snapshot('@self')]).toEqual(before);
});

test.each([
  ['remove', ['--yes']],
  ['forget', []],
])("%s of an added folder's path takes all of its lines", (verb, flags) => {
  const world = new World();
  world.config();
  const before = furnish(world);
  world.ok('add', 'file', '~/d');
  world.ok(verb, ...flags, '~/d');
  expect([world.states(), world.has('~/d/a')]).toEqual([{}, verb === 'forget']);
  world.undo();
  expect(world.snapshot('~/d')).toEqual(before);
});

test('what is pulled into a folder comes back with its modes, its links and its empty folders', () => {
  const world = managed();
  world.apply();
  const before = furnish(world);
  expect(outcomes(world)).toEqual({
    'directory:~/d': 'pulled',
    'directory:~/d/empty': 'held',
    'directory:~/d/keys': 'pulled',
    'file:~/d/b': 'pulled',
    'file:~/d/fixed': 'held',
    'file:~/d/keys/public': 'held',
    'file:~/d/private': 'held',
    'file:~/d/team': 'held',
    'link:~/d/far': 'held',
    'link:~/d/near': 'held',
  });
  world.ok('pull', ...world.proposals());
  expect(onTheNextMac(world, '~/d')).toEqual(before);
});

test('a file that is added by itself brings the mode of the private folder that it lies in', () => {
  const world = new World();
  world.config();
  world.write('~/.config/gnupg/gpg.conf', 'x');
  chmod(world, '~/.config/gnupg', 0o700);
  world.ok('add', 'file', '~/.config/gnupg/gpg.conf');
  expect(onTheNextMac(world, '~/.config/gnupg')['']).toBe('40700');
});

test('a private file with a credential stays out, and the rest of its folder is added', () => {
  const world = new World();
  world.config();
  world.write('~/d/config', 'a');
  world.write('~/d/hosts', `token: ghp_${'x'.repeat(30)}`, 0o600);
  expect(world.ok('add', 'file', '~/d').stdout).toContain('~/d/hosts was not added');
  expect(filesIn(world, '@self/files')).toEqual(['d/config']);
});

test.each([
  ['~/.ssh', '~/.ssh/config'],
  ['~/.gnupg', '~/.gnupg'],
])('%s has drifted if it is opened up after %s was added', (folder, added) => {
  const world = new World();
  world.config();
  world.write(`${folder}/config`, 'x');
  chmod(world, folder, 0o700);
  world.ok('add', 'file', added);
  chmod(world, folder, 0o755);
  expect(world.states()[`directory:${folder}`]).toBe('drift');
});

test('a read-only file that is added comes back read-only', () => {
  const world = new World();
  world.config();
  world.write('~/d/fixed', 'x', 0o444);
  const before = world.snapshot('~/d');
  world.ok('add', 'file', '~/d/fixed');
  expect(onTheNextMac(world, '~/d')).toEqual(before);
});

const TOKEN = `token: ghp_${'x'.repeat(30)}`;

test('a folder that is refused for its credentials has each such file named', () => {
  const world = new World();
  world.config();
  world.write('~/d/plain', 'a');
  for (const name of ['one', 'two', 'sub/three']) world.write(`~/d/${name}`, TOKEN);
  const { code, output } = world.niwa('add', 'file', '~/d');
  const named = Array.from(output.matchAll(/line 1 of (\S+)/g), ([, file]) => file).sort();
  expect([code, named]).toEqual([1, ['~/d/one', '~/d/sub/three', '~/d/two']]);
});

test('the note on a file that stays out ends in one full stop', () => {
  const world = new World();
  world.config();
  world.write('~/d/config', 'a');
  world.write('~/d/hosts', TOKEN, 0o600);
  expect(world.ok('add', 'file', '~/d').stdout).toMatch(/in the config\.$/m);
});

test('pull says that taking a file which has gone from a folder deletes its source', () => {
  const world = managed();
  world.write('@self/files/d/b', 'b');
  world.apply();
  world.remove('~/d/b');
  expect(world.json('pull', '--all').proposals).toMatchObject([
    { reason: 'it was removed by hand; taking that deletes its source in files/d' },
  ]);
});
