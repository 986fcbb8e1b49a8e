import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

function mac(name) {
  const world = new World();
  world.faults({ name });
  world.write(
    '~/.gitconfig',
    `[user]\nname = ${name}\nemail = ${name}@example.invalid\n[init]\ndefaultBranch = main\n`,
  );
  return world;
}

const formulae = (world) => world.brew.installed('formula');

test('a month of ordinary use needs no verb but niwa’s, and ends at rest', () => {
  const [home, work] = [mac('home'), mac('work')];
  const remote = `${home.folder}/remote.git`;
  execFileSync('git', ['init', '-q', '--bare', remote], { env: home.env });

  // The first day. Naming the remote is all that is asked of git.
  for (const name of ['jq', 'tree', 'bat', 'fd']) home.brew.pour(name);
  home.set('com.apple.dock', { tilesize: 64 });
  home.write('~/.zshrc', 'export EDITOR=vim\n');
  home.ok('init');
  home.ok('add', 'file', '~/.zshrc');
  home.git('remote', 'add', 'origin', remote);
  home.ok('sync', '--yes');
  work.ok('init', remote);
  work.ok('sync', '--yes');
  expect([formulae(work), work.read('~/.zshrc')]).toEqual([formulae(home), home.read('~/.zshrc')]);

  // What is for work stays at work, and the rest goes round.
  work.brew.pour('gh');
  work.set('com.apple.dock', { tilesize: 32 });
  work.ok('pull', '--all', '--host');
  work.write('~/.zshrc', 'export EDITOR=nvim\n');
  work.ok('pull', '--all');
  expect(work.json().repo.uncommitted).toContain('hosts/work.luau');
  work.ok('sync', '--yes');

  // Meanwhile at home: one is uninstalled by hand, one removed and one forgotten.
  home.brew.remove('formula', 'tree');
  home.ok('pull', 'tree');
  home.ok('remove', '--yes', 'bat');
  home.ok('forget', 'fd');
  home.ok('pull', '--never', 'fd');
  home.ok('sync', '--yes');
  expect([formulae(home), home.read('~/.zshrc')]).toEqual([['fd', 'jq'], 'export EDITOR=nvim\n']);

  // At work they are offers, and nothing goes unasked.
  work.ok('sync', '--yes');
  expect(formulae(work)).toEqual(['bat', 'fd', 'gh', 'jq', 'tree']);
  work.ok('pull', '--remove', 'tree', 'bat', 'fd');

  // An upgrade is tried, and taken back.
  home.faults({ name: 'home', outdated: ['jq'] });
  home.ok('upgrade', '--yes');
  expect(home.brew.version('jq')).toBe('2.0');
  home.undo();
  expect(home.brew.version('jq')).toBe('1.0');

  // A formula that fails holds up nothing else, and is given up.
  work.program('editor', `echo 'niwa.brew.formula { "broken", "fzf" }' >> "$1"`);
  work.env.EDITOR = 'editor';
  work.niwa('edit');
  expect(work.niwa('apply', '--yes', '--dirty', '--keep-going').code).toBe(1);
  work.ok('forget', 'broken');
  for (const world of [work, home, work]) world.ok('sync', '--yes');

  expect([formulae(home), formulae(work)]).toEqual([
    ['fd', 'fzf', 'jq'],
    ['fzf', 'gh', 'jq'],
  ]);
  expect([home, work].map((world) => world.preferences.read('com.apple.dock').tilesize)).toEqual([
    64, 32,
  ]);
  const head = home.git('rev-parse', 'origin/main');
  for (const world of [home, work]) {
    expect(world.json('sync')).toMatchObject({ ok: true, committed: null, pushed: [] });
    expect([world.niwa('plan').code, world.proposals()]).toEqual([0, []]);
    expect([world.git('status', '--porcelain'), world.git('rev-parse', 'HEAD')]).toEqual([
      '',
      head,
    ]);
  }
});
