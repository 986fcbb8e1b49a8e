import { expect, test } from 'vitest';
import { onTerminal } from '../../../../test/support/terminal.ts';
import { World } from '../../../../test/support/world.ts';

/** A machine with these formulae at 1.0, and a 2.0 of each to be had. */
function behind(names, ...lines) {
  const world = new World();
  for (const name of names) world.brew.pour(name);
  world.faults({ outdated: names });
  world.config(...lines);
  return world;
}

const versions = (world, ...names) => names.map((name) => world.brew.version(name));
const outcomes = ({ items }) => Object.fromEntries(items.map((i) => [i.identity, i.outcome]));
const upgrades = (world) => world.calls().filter((call) => /^(brew upgrade|mas update)/.test(call));

test('versions come first, all that moved is reported, and undo leaves the machine as it was', () => {
  const world = behind(
    ['pcre2', 'ripgrep', 'libpq', 'jq', 'bat'],
    'niwa.brew.formula { "rg", "ripgrep", "libpq", "jq", "fzf" }',
  );
  world.write(world.brew.at('var/homebrew/pinned/jq'), '');
  world.apply();
  world.brew.remove('formula', 'fzf');
  const [before, { acknowledged }] = [world.snapshot(world.brew.at()), world.journal()];

  const preview = world.ok('upgrade', '--dry-run').stdout;
  expect(preview).toMatch(/formula:rg +1.0 → 2.0\n.*Will move with them\n.*pcre2 +1.0 → 2.0/s);
  expect(preview).toMatch(/jq +1.0 → 2.0; pinned\n.*fzf +not installed/);
  const unasked = world.niwa('upgrade');
  expect([unasked.code, unasked.stderr]).toEqual([1, expect.stringMatching(/pcre2.*--yes/s)]);
  expect(world.snapshot(world.brew.at())).toEqual(before);

  expect(outcomes(world.json('upgrade', '--yes'))).toEqual({
    'brew.formula:rg': 'upgraded',
    'brew.formula:libpq': 'upgraded',
    'brew.formula:jq': 'held',
    'brew.formula:fzf': 'absent',
    'brew.formula:pcre2': 'upgraded',
  });
  expect(versions(world, 'ripgrep', 'pcre2', 'jq', 'bat')).toEqual(['2.0', '2.0', '1.0', '1.0']);
  expect(world.ok('history').stdout).toMatch(/^upgrade 2 .*3 steps/);
  expect(world.journal().acknowledged).toEqual(acknowledged);
  expect(world.ok('upgrade').stdout).toContain('Nothing to upgrade');

  expect(world.undo().stdout).toMatch(/pcre2 +back to 1.0/);
  expect(world.snapshot(world.brew.at())).toEqual(before);
  expect(world.journal().acknowledged).toEqual(acknowledged);
});

test('a name picks one package, and one that is no package is refused before anything moves', () => {
  const world = behind(
    ['jq', 'widget', 'fd', 'growing'],
    'niwa.brew.formula { "acme/tools/widget", "fd", "growing" }',
    'niwa.mise.tool { node = "22" }',
  );
  for (const [name, complaint] of [
    ['f', /declares no package called "f".*brew.formula:fd/s],
    ['jq', /declares no package called "jq"/],
    ['node', /mise:node is not a package.*init.luau:3.*niwa update/s],
  ]) {
    const { code, stderr } = world.niwa('upgrade', '--yes', 'fd', name);
    expect([code, stderr]).toEqual([1, expect.stringMatching(complaint)]);
  }
  expect(upgrades(world)).toEqual([]);
  expect(outcomes(world.json('upgrade', '--yes', 'widget', 'growing'))).toEqual({
    'brew.formula:acme/tools/widget': 'upgraded',
    'brew.formula:growing': 'upgraded',
    'brew.formula:jq': 'upgraded',
    'brew.formula:tree': 'installed',
  });

  world.undo('jq');
  expect(versions(world, 'jq', 'widget', 'growing', 'fd')).toEqual(['1.0', '1.0', '2.0', '1.0']);
});

test('a failure stops no other, and a brew that lies or cannot be asked is not believed', () => {
  const world = behind(['fd', 'jq'], 'niwa.brew.formula { "fd", "jq" }');
  world.faults({ lies: ['brew outdated'] });
  const unanswered = world.json('upgrade', '--yes');
  expect([unanswered.ok, unanswered.errors.length, Object.values(outcomes(unanswered))]).toEqual([
    false,
    1,
    ['unknown', 'unknown'],
  ]);
  world.faults({ outdated: ['fd', 'jq'], lies: ['brew upgrade'] });
  expect(world.json('upgrade', '--yes')).toMatchObject({ ok: false, entry: null });

  world.faults({ outdated: ['fd', 'jq'], upgradeFails: ['fd'], lies: ['brew ruby'] });
  const { code, stdout, stderr } = world.niwa('upgrade', '--yes');
  expect([code, versions(world, 'fd', 'jq')]).toEqual([1, ['1.0', '2.0']]);
  expect(stdout + stderr).toMatch(/1 upgraded, 1 failed.*could not upgrade fd.*Failed executing/s);
  expect(world.json('undo', '--yes').steps).toMatchObject([{ outcome: 'failed' }]);
  expect(world.json('history').applies).toHaveLength(1);
});

test('without its old keg a formula stays, and so does what it was built against', () => {
  const world = behind(['pcre2', 'ripgrep', 'fd'], 'niwa.brew.formula { "pcre2", "fd" }');
  world.ok('upgrade', '--yes');
  world.remove(world.brew.at('Cellar/ripgrep/1.0'));
  const told = /ripgrep +it stays: its 1.0 keg is gone\n.*pcre2 +it stays with ripgrep/;
  expect(world.niwa('undo').stderr).toMatch(told);
  expect(world.undo().stdout).toMatch(told);
  expect(versions(world, 'pcre2', 'ripgrep', 'fd')).toEqual(['2.0', '2.0', '1.0']);
});

test('undo stops at a formula that has been upgraded since, and moves no other', () => {
  const world = behind(['fd', 'jq'], 'niwa.brew.formula { "fd", "jq" }');
  world.ok('upgrade', '--yes');
  world.brew.pour('fd', true, '3.0');
  expect(world.niwa('undo', '--yes').stderr).toMatch(/fd: it has changed to 3.0 since.*--force/s);
  expect(versions(world, 'fd', 'jq')).toEqual(['3.0', '2.0']);
  world.undo('--force');
  expect(versions(world, 'fd', 'jq')).toEqual(['1.0', '1.0']);
});

test('undo stops at a formula that has been pinned since, and moves no other', () => {
  const world = behind(['fd', 'jq'], 'niwa.brew.formula { "fd", "jq" }');
  world.ok('upgrade', '--yes');
  world.write(world.brew.at('var/homebrew/pinned/fd'), '');
  expect(world.niwa('undo', '--yes').stderr).toContain('brew unpin fd');
  expect(versions(world, 'fd', 'jq')).toEqual(['2.0', '2.0']);
});

test('casks and App Store apps are said to be for good, and one that updates itself is left', () => {
  const world = new World();
  world.config(
    'niwa.brew.cask { "jq-viewer", "slack", "firefox" }',
    'niwa.mas.app { Xcode = 497799835, Keynote = 409183694 }',
  );
  world.apply();
  world.write(world.brew.at('var/homebrew/pinned_casks/firefox'), '');
  const apps = ['409183694', '497799835'];
  world.faults({
    outdated: ['jq', 'jq-viewer', 'slack', 'firefox', ...apps],
    upgradeFails: [apps[0]],
  });
  expect(outcomes(world.json('upgrade', '--dry-run', 'xcode', 'slack'))).toEqual({
    'brew.cask:slack': 'held',
    'mas:497799835': 'outdated',
  });

  const { code, stdout, stderr } = world.niwa('upgrade', '--yes');
  expect(stderr).toMatch(/Cannot be taken back.*\n.*jq-viewer/);
  expect(stderr).toMatch(/Cannot be taken back.*\n(.*\n)?.*Xcode 1.0 → 2.0/);
  expect(stdout).toMatch(/Moved with them\n.*formula:jq .*all but 2 of them back/s);
  expect([code, upgrades(world).sort()]).toEqual([
    1,
    ['brew upgrade --cask jq-viewer', ...apps.map((id) => `mas update ${id}`)],
  ]);
  expect(world.json('undo', '--yes').steps.map(({ outcome }) => outcome)).toEqual([
    'irreversible',
    'reversed',
    'irreversible',
  ]);
  expect([world.brew.caskVersion('jq-viewer'), world.brew.version('jq')]).toEqual(['2.0', '1.0']);
  expect(new Set(Object.values(world.states()))).toEqual(new Set(['in-sync']));
});

test('the dashboard points to it and then forgets, and a sandbox reaches no real package', () => {
  const world = behind(['jq'], 'niwa.brew.formula "jq"');
  world.ok('check', '--notify');
  expect(world.ok().stdout).toMatch(/1 outdated.*`niwa upgrade`/s);
  expect(world.ok('update').stdout).toContain('`niwa upgrade`');
  world.calls();
  world.ok('upgrade', '--yes', '--sandbox-dir', `${world.folder}/sandbox`);
  expect(world.calls()).toEqual([]);
  world.ok('upgrade', '--yes');
  expect(world.json().outdated).toEqual([]);
});

test('on a terminal, a yes covers only the versions that were shown', async () => {
  const world = behind(['fd', 'jq'], 'niwa.brew.formula { "fd", "jq" }');
  const terminal = onTerminal(world, 'upgrade');
  await terminal.answer('Upgrade 2 packages?', '');
  world.brew.pour('fd', true, '1.5');
  await terminal.answer('[y/N]', 'y\r');
  expect((await terminal.ended).code).toBe(0);
  expect(terminal.screen()).toMatch(/Asking about.*it has changed since it was shown/s);
  expect(versions(world, 'fd', 'jq')).toEqual(['1.5', '2.0']);
});

test('a formula that brew will not load is unknown, and the others are still answered for', () => {
  const world = behind(['widget', 'fd'], 'niwa.brew.formula { "widget", "fd", "jq" }');
  world.byHand('brew', 'untrust', 'acme/tools');
  expect(outcomes(world.json('upgrade', '--dry-run'))).toEqual({
    'brew.formula:widget': 'unknown',
    'brew.formula:fd': 'outdated',
    'brew.formula:jq': 'current',
  });
});

test('a formula that waits to be migrated keeps no other from being upgraded', () => {
  const world = behind(['fd'], 'niwa.brew.formula "fd"');
  world.write(world.brew.at('Cellar/oldtool/1.0/INSTALL_RECEIPT.json'), '{}');
  world.ok('upgrade', '--yes');
  expect(versions(world, 'fd')).toEqual(['2.0']);
});

test('undo leaves a formula whose old keg needs a library that is gone', () => {
  const world = behind(['fd'], 'niwa.brew.formula "fd"');
  world.ok('upgrade', '--yes');
  const receipt = { runtime_dependencies: [{ full_name: 'pcre2' }] };
  world.write(world.brew.at('Cellar/fd/1.0/INSTALL_RECEIPT.json'), JSON.stringify(receipt));
  expect(world.undo().stdout).toContain('its 1.0 keg needs pcre2, which is gone');
  expect(versions(world, 'fd')).toEqual(['2.0']);
});

test('undo stops at a library that a formula has since been installed against, unless forced', () => {
  const world = behind(['pcre2'], 'niwa.brew.formula "pcre2"');
  world.ok('upgrade', '--yes');
  world.brew.pour('ripgrep');
  expect(world.niwa('undo', '--yes').stderr).toContain('ripgrep has been installed since');
  expect(versions(world, 'pcre2')).toEqual(['2.0']);
  world.undo('--force');
  expect(versions(world, 'pcre2')).toEqual(['1.0']);
});
