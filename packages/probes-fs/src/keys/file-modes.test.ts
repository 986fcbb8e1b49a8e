import fs from 'node:fs';
import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

const FILE = '~/.app.json';
const PLAIN = `niwa.json("${FILE}", { theme = "dark" })`;
const SECRET = `niwa.json("${FILE}", { theme = "dark", token = niwa.secret("api") })`;
const modeOf = (world, name = FILE) => (fs.statSync(world.path(name)).mode & 0o777).toString(8);
const addSecret = (world) => world.piping('tulip-Garden-42', 'add', 'secret', 'api');

/** The plain key is applied first, and the secret in a second apply. */
function gainingASecret(world = new World(), ...more) {
  world.config(PLAIN, ...more);
  world.apply();
  addSecret(world);
  world.config(SECRET, ...more);
  world.apply();
  return world;
}

test('a file that niwa made becomes private when its line gains a secret', () => {
  const world = gainingASecret();
  expect([modeOf(world), JSON.parse(world.read(FILE)).token]).toEqual(['600', 'tulip-Garden-42']);
});

test('a file that niwa made while its secret could not be read becomes private once it can', () => {
  const world = new World();
  world.config(PLAIN);
  addSecret(world);
  world.config(SECRET);
  const key = `${world.state}/seal.key`;
  fs.renameSync(key, `${key}.away`);
  world.niwa('apply', '--yes');
  expect(JSON.parse(world.read(FILE))).toEqual({ theme: 'dark' });
  fs.renameSync(`${key}.away`, key);
  world.apply();
  expect([modeOf(world), JSON.parse(world.read(FILE)).token]).toEqual(['600', 'tulip-Garden-42']);
});

test('undo of the secret gives the mode back', () => {
  const world = gainingASecret();
  world.undo();
  expect([modeOf(world), JSON.parse(world.read(FILE))]).toEqual(['644', { theme: 'dark' }]);
});

test('undo leaves private a file in which an app has copied the secret', () => {
  const world = gainingASecret();
  world.write(FILE, world.read(FILE).replace('{', '{ "old": "tulip-Garden-42",'), 0o600);
  world.undo();
  expect([modeOf(world), Object.keys(JSON.parse(world.read(FILE)))]).toEqual([
    '600',
    ['old', 'theme'],
  ]);
});

test("a file that was the person's keeps its mode", () => {
  const world = new World();
  world.write(FILE, '{}', 0o644);
  expect(modeOf(gainingASecret(world))).toBe('644');
});

test("a file that a person makes after niwa's was undone keeps its mode", () => {
  const world = new World();
  world.config(PLAIN);
  world.apply();
  world.undo();
  world.write(FILE, '{}', 0o644);
  expect(modeOf(gainingASecret(world))).toBe('644');
});

test('a declared mode stands when the file gains a secret', () => {
  const world = gainingASecret(new World(), `niwa.shared_file("${FILE}", { mode = "644" })`);
  expect([modeOf(world), world.proposals()]).toEqual(['644', []]);
});

function added(mode, file = FILE) {
  const world = new World();
  world.config();
  world.write(file, '{ "theme": "dark" }', mode);
  world.ok('add', 'keys', file);
  return world;
}

function wipe(world, name) {
  world.remove(name);
  world.remove(world.state);
}

test.each(['600', '640', '444', '644'])('added keys bring mode %s to the next Mac', (mode) => {
  const world = added(Number.parseInt(mode, 8));
  wipe(world, FILE);
  world.apply('--verify');
  expect(modeOf(world)).toBe(mode);
});

test('add names the mode that it declares, and does not count it as a key', () => {
  const world = new World();
  world.config();
  world.write(FILE, '{ "a": 1, "b": 2 }', 0o600);
  expect(world.ok('add', 'keys', FILE).stdout).toContain(
    `Added 2 keys in ${FILE} and shared_file:${FILE}:mode to`,
  );
});

test('keys of a file with the usual mode get no line for it', () => {
  expect(Object.keys(added(0o644).states())).toEqual([`json:${FILE}:theme`]);
});

test('added keys bring the mode of the private folder that their file lies in', () => {
  const world = new World();
  world.config();
  world.write('~/.tool/settings.json', '{ "theme": "dark" }');
  fs.chmodSync(world.path('~/.tool'), 0o700);
  world.ok('add', 'keys', '~/.tool/settings.json');
  wipe(world, '~/.tool');
  world.apply();
  expect(modeOf(world, '~/.tool')).toBe('700');
});

test('a file is made with its declared mode, though the run never reaches that line', () => {
  const world = new World();
  world.config(
    PLAIN,
    'niwa.run("exit 1", { creates = "~/never" })',
    `niwa.shared_file("${FILE}", { mode = "600" })`,
  );
  expect([world.niwa('apply', '--yes').code, modeOf(world)]).toEqual([1, '600']);
});

test('undo removes a file that was made with its mode', () => {
  const world = added(0o600);
  wipe(world, FILE);
  world.apply();
  world.undo();
  expect(world.has(FILE)).toBe(false);
});

test('a file that is not there gets no mode, and the error says what to do', () => {
  const world = new World();
  world.config(`niwa.shared_file("${FILE}", { mode = "600" })`);
  const { code, output } = world.niwa('apply', '--yes');
  expect([code, world.has(FILE)]).toEqual([1, false]);
  expect(output).toContain('Declare it above this line.');
});

test('to own a file and also declare its mode is a conflict', () => {
  const world = new World();
  world.config(
    `niwa.file("${FILE}", { content = "{}" })`,
    `niwa.shared_file("${FILE}", { mode = "600" })`,
  );
  const { code, output } = world.niwa('check');
  expect([code, output]).toEqual([1, expect.stringContaining(`shared_file:${FILE}`)]);
});

test("forget of the file's path takes the line of its mode too", () => {
  const world = added(0o600);
  world.ok('forget', FILE);
  expect(world.states()).toEqual({});
});
