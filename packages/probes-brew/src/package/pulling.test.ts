import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

test('a package under its alias is not proposed again, nor is a dependency', () => {
  const world = new World();
  world.brew.pour('gnupg');
  world.brew.pour('pcre2', false);
  world.config('niwa.brew.formula "gpg"');
  const repo = world.snapshot('@self');
  world.ok('plan');
  world.ok('pull', '--all');
  expect(world.snapshot('@self')).toEqual(repo);
  world.apply();
  world.config('niwa.brew.formula "gnupg"');
  expect(world.proposals()).toEqual([]);
});

test('a formula that another needs stays, and the message names that one', () => {
  const world = new World();
  world.config('niwa.brew.formula { "jq", "acme/tools/widget" }');
  world.apply();
  world.config('niwa.brew.formula "acme/tools/widget"');
  expect(world.ok('pull', '--remove', 'jq').stdout).toMatch(
    /kept +brew.formula:jq +needed by widget/,
  );
  expect(world.brew.installed('formula')).toEqual(['jq', 'widget']);
});

test('a formula that a cask needs stays, and so does a pinned cask', () => {
  const world = new World();
  world.config('niwa.brew.formula "jq"', 'niwa.brew.cask "jq-viewer"');
  world.apply();
  world.config();
  world.write(world.brew.at('var/homebrew/pinned_casks/jq-viewer'), '');
  world.calls();
  const { output } = world.niwa('pull', '--remove', 'jq', 'jq-viewer');
  expect(output).toContain('needed by jq-viewer');
  expect(output).toContain('brew unpin --cask jq-viewer');
  expect(world.changes()).toEqual([]);
});

test('a tap deleted with its formula is an orphan, and goes only with it', () => {
  const world = new World();
  world.config('niwa.brew.tap "acme/tools"', 'niwa.brew.formula "acme/tools/widget"');
  world.apply();
  world.config();
  const repo = world.snapshot('@self');
  world.ok('pull', '--all');
  expect(world.snapshot('@self')).toEqual(repo);
  expect(world.ok('pull', '--remove', 'acme/tools').stdout).toMatch(/kept .*in use by widget/);
  world.ok('pull', '--remove', 'acme/tools', 'widget');
  expect([world.brew.installed('formula'), world.has(world.brew.tap('acme/tools'))]).toEqual([
    ['jq'],
    false,
  ]);
});

test('undo says when it has brought back another version than it removed', () => {
  const world = new World();
  world.brew.pour('jq', true, '0.9');
  world.config('niwa.brew.formula { "jq", "fd" }');
  world.apply();
  world.config();
  world.ok('pull', '--remove', 'jq', 'fd');
  const { steps } = world.json('undo', '--yes');
  expect(Object.fromEntries(steps.map(({ identity, detail }) => [identity, detail]))).toEqual({
    'brew.formula:fd': 'back to installed',
    'brew.formula:jq': 'back to installed; as 1.0, not the 0.9 that was removed',
  });
});

test('nothing is removed without its own yes, and each removal can be undone', () => {
  const world = new World();
  world.config(
    'niwa.brew.tap("acme/tools", { url = "https://example.invalid/t" })',
    'niwa.brew.formula { "jq", "fd" }',
    'niwa.brew.cask "slack"',
  );
  world.apply();
  world.config();
  world.calls();
  world.ok('pull', '--all');
  world.apply('--force');
  for (const args of [['jq'], ['--remove', 'j'], ['--remove'], ['--yes']])
    expect(world.niwa('pull', ...args).code).toBe(1);
  expect(world.changes()).toEqual([]);

  world.ok('pull', '--remove', 'jq', 'slack', 'acme/tools', '--never', 'fd');
  expect([
    world.brew.installed('formula'),
    world.brew.installed('cask'),
    world.proposals(),
  ]).toEqual([['fd'], [], []]);
  world.undo();
  expect(world.changes()).toContain('brew tap acme/tools https://example.invalid/t');
  expect(world.proposals().sort()).toEqual([
    'brew.cask:slack',
    'brew.formula:jq',
    'brew.tap:acme/tools',
  ]);
});

test('a package joins the one module that has its kind, and otherwise a new inbox', () => {
  const world = new World();
  world.config('require("@self/modules/cli")', '', '-- Last.', 'niwa.host()');
  world.module(
    'modules/cli.luau',
    'if niwa.home then niwa.brew.formula { "tree" } end',
    'niwa.brew.formula { "bat", "jq" }',
  );
  world.brew.pour('fd');
  for (const name of ['slack', 'firefox']) world.brew.stage(name);
  world.ok('pull', '--all');

  expect(world.read('@self/modules/cli.luau')).toContain(
    '{ "tree" } end\nniwa.brew.formula { "bat", "fd", "jq" }\n',
  );
  expect(world.read('@self/modules/inbox.luau')).toMatch(
    /^--!strict\n--.*\nlocal niwa = require\("@niwa"\)\n\nniwa.brew.cask \{ "firefox", "slack" \}\n$/,
  );
  expect(world.read('@self/init.luau')).toContain(
    'require("@self/modules/inbox")\n\n-- Last.\nniwa.host()\n',
  );
});

test('nothing is called unmanaged while part of the config does not load', () => {
  const world = new World();
  world.config('pcall(require, "./gone")');
  world.brew.pour('jq');
  expect(world.proposals()).toEqual([]);
});

test('add installs and declares, once; a failed install leaves no line; undo takes back both', () => {
  const world = new World();
  world.config();
  const before = world.snapshot('@self');
  for (const name of ['nosuch', 'bad name']) expect(world.niwa('add', 'brew', name).code).toBe(1);
  expect(world.snapshot('@self')).toEqual(before);

  world.ok('add', 'brew', 'GnuPG', 'jq');
  expect(world.ok('add', 'brew', 'gpg').stdout).toContain('already declared at modules/inbox.luau');
  expect(world.states()).toEqual({ 'brew.formula:gnupg': 'in-sync', 'brew.formula:jq': 'in-sync' });
  world.undo();
  expect([
    world.snapshot('@self'),
    world.brew.installed('formula'),
    world.journal().acknowledged,
  ]).toEqual([before, [], {}]);

  world.ok('add', 'cask', 'slack');
  world.ok('add', 'tap', 'acme/tools');
  world.ok('plan');
});
