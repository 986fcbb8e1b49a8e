import { Real } from '@niwa/model';
import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

test('a used machine with no config ends up in a tidy one, and in sync without an apply', () => {
  const world = new World({ spawns: true });
  world.remove('@self');
  for (const name of ['jq', 'ripgrep']) world.brew.pour(name);
  world.brew.stage('firefox');
  world.set('com.apple.dock', { autohide: false, tilesize: new Real(48), 'mod-count': 3 });
  world.write('~/.zshrc', 'alias g=git\n');

  world.ok('init');
  world.calls();
  world.ok('plan');
  world.ok('add', 'file', world.path('~/.zshrc'));
  world.set('com.apple.dock', { autohide: true, 'mod-count': 4 });
  world.brew.pour('fd');
  world.write('~/.zshrc', 'alias g=git\nalias l=ls\n');
  world.ok('pull', '--all');

  world.ok('plan');
  expect(world.changes()).toEqual([]);
  const after = (name) => world.read(`@self/modules/${name}.luau`).split('require("@niwa")\n\n')[1];
  expect(['cli', 'apps', 'desktop', 'inbox'].map(after)).toEqual([
    'niwa.brew.formula {\n  "fd",\n  "jq",\n  "ripgrep",\n}\n',
    'niwa.brew.cask { "firefox" }\n',
    'niwa.dock {\n  autohide = true,\n  tilesize = 48,\n}\n',
    'niwa.file("~/.zshrc", { source = "@self/files/zshrc" })\n',
  ]);
  expect(after('base')).toBe('niwa.command_line_tools()\n\nniwa.homebrew()\n');
  expect(world.read('@self/files/zshrc')).toBe('alias g=git\nalias l=ls\n');
  expect(world.json('check')).toMatchObject({ ok: true, unused: [] });
  expect(world.json('fmt').formatted).toEqual([]);
  expect(world.git('branch', '--show-current')).toBe('main');
});

test('init clones a config, never overwrites one, and always writes the types', () => {
  const origin = new World({ spawns: true });
  origin.config('niwa.file("~/a", { content = "" })');
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-qm', 'start'],
  ])
    origin.git(...args);

  const world = new World({ spawns: true });
  world.ok('init', `file://${origin.repo}`);
  expect(world.states()).toEqual({ 'file:~/a': 'pending' });
  const repo = world.snapshot('@self');
  world.remove('~/.local/share/niwa');
  expect(world.niwa('init', origin.repo).code).toBe(1);
  world.ok('init');
  expect([world.snapshot('@self'), world.has('~/.local/share/niwa/types/init.luau')]).toEqual([
    repo,
    true,
  ]);
});

test('add file takes a folder, keeps a private mode, and refuses what must not be copied', () => {
  const world = new World({ spawns: true });
  world.config();
  world.write('~/.config/app/a', 'a');
  world.write('~/.config/app/bin/b', 'b', 0o755);
  world.write('~/.netrc', 'machine x', 0o600);
  world.write('@self/files/netrc', 'another');
  world.write('~/.key', '-----BEGIN OPENSSH PRIVATE KEY-----');
  world.link('~/.linked', '~/.netrc');
  world.ok('add', 'file', '~/.config/app', '~/.netrc');
  expect(world.read('@self/modules/inbox.luau')).toContain(
    '{ source = "@self/files/netrc-2", mode = "600" }',
  );
  expect(Object.values(world.states())).toEqual(['in-sync', 'in-sync', 'in-sync']);

  const repo = world.snapshot('@self');
  for (const name of ['~/.key', '~/.linked', '~/nothing', '~', '~/.config', world.repo]) {
    expect(world.niwa('add', 'file', name).code, name).toBe(name === '~/.config' ? 0 : 1);
  }
  expect(world.snapshot('@self')).toEqual(repo);
});

test('fmt keeps call styles, line ends and the BOM, and changes nothing if a file does not parse', () => {
  const world = new World({ spawns: true });
  world.write('@self/init.luau', '\uFEFFif  true then\r\nprint "a" -- b\r\nend');
  world.write('@self/modules/deep/m.luau', 'if then');
  expect(world.niwa('fmt')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('modules/deep/m.luau:1'),
  });
  expect(world.read('@self/init.luau')).toContain('if  true');
  world.remove('@self/modules');
  world.ok('fmt');
  expect(world.read('@self/init.luau')).toBe('\uFEFFif true then\r\n  print "a" -- b\r\nend\r\n');
});

test("starting over finds the machine again, and leaves a tap's password out", () => {
  const world = new World({ spawns: true });
  world.brew.pour('jq');
  world.write(
    `${world.brew.tap('acme/tools')}/.git/config`,
    'url = https://me:hunter2@example.invalid/t.git\n',
  );
  world.ok('init');
  world.remove('@self');
  world.ok('init');
  expect(world.json('plan')).toMatchObject({ resources: 4, pending: 0, unchecked: 0, orphans: [] });
  expect(world.read('@self/modules/cli.luau')).toContain('url = "https://example.invalid/t.git"');
});

test('add file does not put a source inside another', () => {
  const world = new World({ spawns: true });
  world.config();
  for (const name of ['config/a', '.config/git/config']) world.write(`~/${name}`, '');
  world.ok('add', 'file', '~/config', '~/.config/git/config');
  expect(Object.keys(world.states())).toEqual(['file:~/config/a', 'file:~/.config/git/config']);
});

test('init leaves out, with a note, a line that would keep its config from loading', () => {
  const world = new World();
  world.remove('@self');
  world.module('modules/inbox.luau', 'niwa.dock { autohide = false }');
  world.set('com.apple.dock', { autohide: true, orientation: 'left' });
  expect(world.ok('init').stdout).toMatch(/autohide was left out: its line would not load/);
  expect(world.read('@self/modules/desktop.luau')).toContain('"left"');
  world.ok('check');
});

test('init writes nothing where a module that is there already does not load', () => {
  const world = new World();
  world.remove('@self');
  world.module('modules/inbox.luau', 'niwa.flie()');
  expect(world.niwa('init').stderr).toContain('modules/inbox.luau:2');
  expect(Object.keys(world.snapshot(world.repo))).toEqual(['', 'modules', 'modules/inbox.luau']);
});

test('init loses neither of two apps with one name in silence', () => {
  const world = new World();
  world.remove('@self');
  const ids = ['409183694', '361285480'];
  world.program('mas', `[ "$1" != list ] || printf '%s  Keynote  (14.0)\\n' ${ids.join(' ')}`);
  const { stdout } = world.ok('init');
  const declared = Object.keys(world.states()).join();
  for (const id of ids) expect(declared.includes(id)).toBe(!stdout.includes(`${id} was left out`));
});
