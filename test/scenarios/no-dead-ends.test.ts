import { expect, test } from 'vitest';
import { onTerminal } from '../support/terminal.ts';
import { realProgram, World } from '../support/world.ts';

test('a link to a folder of the repo gives way to links to its files', () => {
  const world = new World();
  world.write('@self/files/tool/settings', 'mine');
  world.config('niwa.link("~/.tool", { to = "@self/files/tool" })');
  world.apply();
  world.config('niwa.link("~/.tool/settings", { to = "@self/files/tool/settings" })');
  expect(world.niwa('apply', '--yes', '--force').stdout).toContain('pull --remove link:~/.tool');
  world.ok('pull', '--remove', '~/.tool');
  world.apply('--verify');
  expect(world.linkText('~/.tool/settings')).toBe(world.path('@self/files/tool/settings'));
});

test('add says what it passes over, and what git will not carry', () => {
  const world = new World();
  world.repo = world.path('~/.config/niwa');
  world.config();
  world.commit();
  world.write('~/.config/editor/.gitignore', 'lock.json\n');
  for (const name of ['editor/init.lua', 'editor/lock.json', '.git/HEAD'])
    world.write(`~/.config/${name}`, name);
  const { stdout } = world.ok('add', 'file', '~/.config');
  expect(stdout).toContain("~/.config/niwa was passed over: it is niwa's own");
  expect(stdout).toContain('~/.config/.git was passed over');
  expect(stdout).toContain('files/config/editor/lock.json is ignored by git');
  expect(world.ok('check').stderr).toContain('lock.json is ignored by git');
  expect(world.has('@self/files/config/niwa')).toBe(false);
});

test('init clones submodules, or says that it could not', () => {
  const [plugin, origin, allowed, refused] = Array.from({ length: 4 }, () => new World());
  // `git submodule` is a shell script.
  for (const world of [origin, allowed, refused])
    for (const name of ['basename', 'sed', 'uname'])
      world.link(`${world.env.PATH}/${name}`, realProgram(name));
  plugin.write('@self/x', 'plugin');
  plugin.commit();
  origin.config();
  origin.commit();
  origin.git(
    '-c',
    'protocol.file.allow=always',
    'submodule',
    '-q',
    'add',
    plugin.repo,
    'files/plugin',
  );
  origin.commit();

  allowed.write('~/.gitconfig', '[protocol "file"]\nallow = always\n');
  allowed.ok('init', origin.repo);
  expect(allowed.read('@self/files/plugin/x')).toBe('plugin');
  expect(refused.ok('init', origin.repo).stdout).toContain('Some submodules are still empty');
});

test('pull --remove takes a folder of orphans', () => {
  const world = new World();
  for (const name of ['a', 'b/c']) world.write(`@self/files/d/${name}`, name);
  world.config(
    'niwa.file("~/d", { source = "@self/files/d" })',
    'niwa.file("~/dx", { content = "x" })',
  );
  world.apply();
  world.config();
  world.ok('pull', '--remove', '~/d');
  expect(['~/d/a', '~/d/b/c', '~/dx'].map((name) => world.has(name))).toEqual([false, false, true]);
});

test('a rehearsal refuses the conflict that a real apply would', () => {
  const world = new World();
  world.config(
    'niwa.service { label = "org.example.a", program = { "/bin/true" }, interval = "5m" }',
    'niwa.file("~/Library/LaunchAgents/org.example.a.plist", { content = "x" })',
  );
  expect(world.niwa('apply', '--sandbox').stderr).toContain('conflicts with');
});

test('explain knows a package that only pull lists', () => {
  const world = new World();
  world.config();
  world.brew.pour('jq');
  expect(world.json('explain', 'jq')).toMatchObject({
    identity: 'brew.formula:jq',
    state: 'unmanaged',
  });
});

test('doctor and init say how to get a missing tool', () => {
  const world = new World();
  world.config('niwa.brew.formula "jq"');
  for (const name of ['brew', 'git']) world.remove(`${world.env.PATH}/${name}`);
  const doctor = world.niwa('doctor');
  expect([doctor.code, doctor.stdout]).toEqual([
    1,
    expect.stringMatching(/tools .*Homebrew.*xcode-select/s),
  ]);
  world.remove('@self/init.luau');
  expect(world.niwa('init', '/a/repo').stderr).toContain('xcode-select --install');
});

test('a renamed machine is noticed once, and its old stamp goes', () => {
  const world = new World();
  world.config();
  world.faults({ name: 'old' });
  world.apply();
  world.faults({ name: 'new' });
  expect(world.apply().stderr).toContain('this machine was called "old"');
  expect([world.has('@self/state/old.toml'), world.apply().stderr]).toEqual([false, '']);
});

test('EDITOR may quote a path with spaces', async () => {
  const world = new World();
  world.config();
  world.brew.pour('jq');
  world.write('~/my editor', '#!/bin/sh\necho "niwa.brew.formula \'jq\' -- $1" > "$2"\n', 0o755);
  world.env.EDITOR = `"${world.path('~/my editor')}" 'two words'`;
  const session = onTerminal(world, 'pull');
  await session.answer('skip:', 'e\r');
  await session.ended;
  expect(world.read('@self/modules/inbox.luau')).toContain('-- two words');
});

test('a preference file that is declared as a file is warned of', () => {
  const world = new World();
  world.config(
    'niwa.file("~/Library/Preferences/org.example.plist", { content = "" })',
    'niwa.file("~/Library/Preferences/tool/a.plist", { content = "" })',
  );
  expect(world.ok('check').stderr.match(/.*niwa\.defaults/g)).toEqual([
    expect.stringContaining('org.example.plist'),
  ]);
});
