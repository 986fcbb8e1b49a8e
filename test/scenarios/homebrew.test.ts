import fs from 'node:fs';
import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

test('B5: a cask adopts an app that is already there, and undo leaves the app', () => {
  const world = new World();
  const app = `${world.brew.app('Slack.app')}/Contents/app`;
  world.write(app, 'mine');
  world.config('niwa.brew.cask { "slack", "firefox" }');

  expect(world.apply('--verify').stdout).toMatch(/slack.*adopted/);
  expect(world.undo().stdout).toMatch(/kept +brew.cask:slack/);
  expect(world.read(app)).toBe('mine');
  expect(world.has(world.brew.app('Firefox.app'))).toBe(false);
});

test('B7: off a terminal, an installer that wants a password fails and says why', () => {
  const world = new World();
  world.config('niwa.brew.cask "printer-driver"');
  const { code, stderr } = world.niwa('apply', '--yes');
  expect(code).toBe(1);
  expect(stderr).toMatch(/administrator's password.*Run niwa in a terminal/s);
});

test('one call installs a batch, and undo takes only what the run added', () => {
  const world = new World();
  world.brew.pour('tree', false);
  world.brew.pour('fd');
  world.config('niwa.brew.formula { "jq", "fd" }', 'niwa.brew.formula "bat"');
  world.apply();
  expect(world.changes()).toEqual(['brew install --formula jq bat']);
  world.undo();
  expect(world.brew.installed('formula')).toEqual(['fd', 'tree']);
});

test('undo keeps a formula that something has come to need, and stops at a pinned one', () => {
  const world = new World();
  world.config('niwa.brew.formula { "jq", "fd" }');
  world.apply();
  world.brew.pour('widget');
  world.write(world.brew.at('var/homebrew/pinned/fd'), '');

  const { code, output } = world.niwa('undo', '--yes');
  expect(code).toBe(1);
  expect(output).toMatch(/kept +brew.formula:jq +needed by widget.*brew unpin fd/s);
  expect(world.brew.installed('formula')).toEqual(['fd', 'jq', 'widget']);
});

test('a half-finished install is cleared and done again', () => {
  const world = new World();
  fs.mkdirSync(world.brew.at('Cellar/jq/1.0/bin'), { recursive: true });
  world.config('niwa.brew.formula "jq"');
  world.apply('--verify');
  expect(world.changes()).toEqual([
    'brew uninstall --formula --force jq',
    'brew install --formula jq',
  ]);
});

test('a package under its old name converges, and is not undone if it was there before', () => {
  const world = new World();
  world.brew.stage('docker-desktop');
  world.config('niwa.brew.formula "oldtool"', 'niwa.brew.cask "docker"');
  world.apply('--verify');
  world.calls();
  world.ok('plan');
  expect(world.calls()).toEqual([]);
  world.undo();
  expect([world.brew.installed('formula'), world.brew.installed('cask')]).toEqual([
    [],
    ['docker-desktop'],
  ]);
});

test('a formula that could not be linked is installed, and says so', () => {
  const world = new World();
  world.config('niwa.brew.formula "clash"');
  expect(world.apply().stdout).toContain('not linked');
});

test('a trusted tap lets a short name install', () => {
  const world = new World();
  world.config(
    'niwa.brew.tap("Acme/homebrew-tools", { url = "https://example.invalid/t.git", trusted = true })',
    'niwa.brew.formula "widget"',
  );
  world.apply('--verify');
  expect(world.calls().slice(0, 2)).toEqual([
    'brew tap acme/tools https://example.invalid/t.git',
    'brew trust acme/tools',
  ]);
  world.undo();
  expect(world.has(world.brew.tap('acme/tools'))).toBe(false);
});

test('without Homebrew, its packages are unknown and the rest is applied', () => {
  const world = new World();
  world.remove(`${world.env.PATH}/brew`);
  world.config('niwa.brew.formula "jq"', 'niwa.file("~/a", { content = "" })');
  expect(world.niwa('apply', '--yes')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('https://brew.sh'),
  });
  expect(world.has('~/a')).toBe(true);
});

test('a formula and its alias are one package, before and after it is installed', () => {
  const world = new World();
  world.config('niwa.brew.formula { "neovim", "nvim" }');
  world.apply('--verify');
  world.undo();
  expect(world.brew.installed('formula')).toEqual([]);
});
