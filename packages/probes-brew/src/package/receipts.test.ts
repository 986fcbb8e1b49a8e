// A package with a receipt is in sync only if it would work.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

function applied(...lines) {
  const world = new World();
  world.config(...lines);
  world.apply();
  world.calls();
  return world;
}

const states = (world) => Object.values(world.states());

test.each([
  ['formula', 'ripgrep', 'pcre2'],
  ['cask', 'jq-viewer', 'jq'],
])('a %s whose dependency is gone gets it back, as a dependency', (type, name, needed) => {
  const world = applied(`niwa.brew.${type} "${name}"`);
  world.brew.remove('formula', needed);
  expect(states(world)).toEqual(['missing']);
  world.apply('--verify');
  expect(world.brew.receipt(needed).installed_on_request).toBe(false);
});

test('a dependency that has only lost its links is linked', () => {
  const world = applied('niwa.brew.formula "ripgrep"');
  fs.rmSync(world.brew.at('opt/pcre2'));
  world.apply('--verify');
  expect(world.changes()).toEqual(['brew link pcre2']);
});

test('a dependency that is declared too is installed once, as requested', () => {
  const world = applied('niwa.brew.formula { "ripgrep", "pcre2" }');
  world.brew.remove('formula', 'pcre2');
  world.apply('--verify');
  expect(world.changes()).toEqual(['brew install --formula pcre2']);
});

test.each([
  ['formula', 'greeter', 'greet'],
  ['cask', 'editor', 'edit'],
])("a %s's program that has lost its link is linked as brew had it", (type, name, program) => {
  const world = applied(`niwa.brew.${type} "${name}"`);
  const link = world.brew.at('bin', program);
  const before = world.linkText(link);
  fs.rmSync(link);
  expect(states(world)).toEqual(['missing']);
  world.apply('--verify');
  expect([world.linkText(link), world.changes()]).toEqual([before, []]);
});

test('a cask whose program is itself gone is reinstalled', () => {
  const world = applied('niwa.brew.cask "editor"');
  world.remove(world.brew.app('Editor.app/edit'));
  world.apply('--verify');
  expect(world.changes()).toEqual(['brew reinstall --cask editor']);
});

test('a cask that is declared without its programs does not miss them', () => {
  const world = applied('niwa.brew.cask "editor"');
  fs.rmSync(world.brew.at('bin/edit'));
  world.config('niwa.brew.cask { name = "editor", args = { "--no-binaries" } }');
  expect(states(world)).toEqual(['in-sync']);
});

function withNextVersion() {
  const world = applied('niwa.brew.formula "db@15"');
  world.config('niwa.brew.formula "db@16"');
  world.apply('--verify');
  world.ok('pull', '--remove', 'db@15');
  return world;
}

test('a versioned formula is linked once the version before it has gone', () => {
  const world = withNextVersion();
  expect(states(world)).toEqual(['missing']);
  world.apply('--verify');
  expect(world.linkText(world.brew.at('bin/db'))).toContain('db@16');
});

test('undo of the removal of a linked version links it again', () => {
  const world = withNextVersion();
  world.undo();
  expect(world.linkText(world.brew.at('bin/db'))).toContain('db@15');
});

test('a version of a keg-only formula stays unlinked, and brew is asked that only once', () => {
  const world = applied('niwa.brew.formula "llvm@18"');
  expect([states(world), world.calls(), world.brew.isLinked('llvm@18')]).toEqual([
    ['in-sync'],
    [],
    false,
  ]);
});

test('a cask whose app is an empty folder is missing', () => {
  const world = applied('niwa.brew.cask "firefox"');
  world.remove(world.brew.app('Firefox.app/Contents'));
  expect(states(world)).toEqual(['missing']);
});

test('an empty folder in the place of an app is not adopted', () => {
  const world = new World();
  fs.mkdirSync(world.brew.app('Slack.app'), { recursive: true });
  world.config('niwa.brew.cask "slack"');
  world.apply('--verify');
  expect(world.read(world.brew.app('Slack.app/Contents/app'))).toBe('brew');
});

test("a cask's upgrade by hand that was cut short is not current, and apply repairs it", () => {
  const world = applied('niwa.brew.cask "firefox"');
  world.brew.halfUpgrade('firefox', '2.0');
  expect(world.json('upgrade', '--dry-run').items).toMatchObject([{ outcome: 'unknown' }]);
  expect(world.apply('--verify').stdout).toContain('its upgrade was cut short');
  expect(world.read(world.brew.app('Firefox.app/Contents/app'))).toBe('brew');
});

test('a receipt that an older brew kept through an upgrade is no flaw', () => {
  const world = applied('niwa.brew.cask "firefox"');
  const receipt = world.brew.at('Caskroom/firefox/.metadata/INSTALL_RECEIPT.json');
  world.write(receipt, world.read(receipt).replace('"1.0"', '"0.1"'));
  expect(states(world)).toEqual(['in-sync']);
});

test.each(['SIGINT', 'SIGKILL'])(
  "after %s in a cask's upgrade it is not upgraded, but missing",
  (signal) => {
    const world = applied('niwa.brew.cask "firefox"');
    world.faults({ outdated: ['firefox'], signalAt: ['upgrading firefox', signal] });
    expect(world.niwa('upgrade', '--yes').stdout).not.toMatch(/upgraded +brew.cask/);
    expect(states(world)).toEqual(['missing']);
  },
);

test('a formula is reinstalled after a kill in its post-install step', () => {
  const world = new World();
  world.config('niwa.brew.formula "jq"');
  world.faults({ signalAt: ['setting up jq', 'SIGKILL'] });
  world.niwa('apply', '--yes');
  world.faults({});
  world.calls();
  world.apply('--verify');
  expect(world.changes().at(-1)).toBe('brew reinstall --formula jq');
});

test('the old keg stays when the step that is done again brings a newer version', () => {
  const world = new World();
  world.config('niwa.brew.formula "jq"');
  world.faults({ signalAt: ['setting up jq', 'SIGKILL'] });
  world.niwa('apply', '--yes');
  world.faults({ outdated: ['jq'] });
  expect(world.apply('--verify').stdout).toContain('jq 1.0 → 2.0');
  expect(fs.readdirSync(world.brew.at('Cellar/jq'))).toEqual(['1.0', '2.0']);
});

test('a formula whose brew alone was killed is not reported as installed', () => {
  const world = new World();
  fs.renameSync(`${world.env.PATH}/brew`, `${world.env.PATH}/whole-brew`);
  world.program('brew', 'whole-brew "$@"; kill -KILL $$');
  world.config('niwa.brew.formula "jq"');
  expect(world.niwa('apply', '--yes').stderr).toContain('ended by SIGKILL');
  expect(world.niwa('plan').code).toBe(2);
});

test('the dependency that a killed install was at work on is reinstalled', () => {
  const world = new World();
  world.config('niwa.brew.formula "ripgrep"');
  world.faults({ signalAt: ['ripgrep', 'SIGKILL'] });
  world.niwa('apply', '--yes');
  world.brew.pour('pcre2', false);
  world.faults({});
  world.apply('--verify');
  expect(world.changes()).toContain('brew reinstall --formula pcre2');
});
