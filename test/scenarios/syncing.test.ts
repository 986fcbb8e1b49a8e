import { expect, test } from 'vitest';
import { open } from '../../packages/sdk/src/library/index.ts';
import { fileLine, push, repoState, twoMachines, withRemote } from '../support/remote.ts';
import { onTerminal } from '../support/terminal.ts';

const MORE = 'modules/more.luau';
/** A kind whose check leaves a mark, as any command of a config's could. */
const SPY = `niwa.resource("spy", { read = function(look) return look.exec("echo > ~/ran").code end, write = function() end })("x", 0)`;

test('two machines exchange their changes on one line of history, and come to rest', () => {
  const { air, mini, remote } = twoMachines();
  mini.module(MORE, fileLine('b', 'two'));
  expect(mini.json('sync', '--yes')).toMatchObject({ ok: true, committed: 'Add file:~/b' });

  air.config('niwa.file("~/a", { source = "@self/files/-a *" })', 'require("@self/modules/more")');
  air.write('@self/files/-a *', 'three');
  air.write('@self/files/.DS_Store', '');
  air.write('@self/.git/info/exclude', 'private\n');
  air.write('@self/private', 'mine');
  air.git('config', 'rebase.updateRefs', 'true');
  expect(air.json().repo).toEqual({
    ahead: 0,
    behind: 0,
    uncommitted: ['init.luau', 'files/-a *'],
    upstream: 'origin/main',
  });
  const report = air.json('sync', '--yes');
  expect(report.incoming.files).toEqual([{ change: 'changed', file: MORE }]);
  expect(report.pushed.map(({ subject }) => subject)).toEqual(['Change file:~/a', 'Stamp air']);
  expect(air.json('history').applies.map(({ verb }) => verb)).toEqual(['sync']);
  mini.ok('sync', '--yes');
  for (const world of [air, mini])
    expect([world.read('~/a'), world.read('~/b')]).toEqual(['three', 'two']);
  expect(remote.git('rev-list', '--merges', 'main')).toBe('');
  expect(remote.git('ls-tree', '-r', '--name-only', 'main')).not.toMatch(/private|DS_Store/);

  // Neither a newer stamp here nor one from there is news, so not even --yes is needed.
  const rested = remote.head();
  air.write(
    '@self/state/air.toml',
    air.read('@self/state/air.toml').replace(/applied = "\d{4}/, 'applied = "2999'),
  );
  air.write('~/b', 'by hand');
  for (const world of [air, mini]) {
    expect(world.json('sync')).toMatchObject({
      ok: true,
      applied: null,
      committed: null,
      pushed: [],
    });
    expect([world.git('rev-parse', 'HEAD'), remote.head()]).toEqual([rested, rested]);
  }
  expect(air.ok('sync').stdout).toContain('for `niwa pull`\n  file:~/b');
  expect(air.json('machines').machines.map(({ behind }) => behind)).toEqual([0, 0]);
});

test('incoming code is shown, and none of its commands runs before a yes', async () => {
  const { air, mini } = twoMachines();
  mini.module(MORE, SPY, fileLine('b', 'two'));
  push(mini);
  air.write('~/a', 'by hand');
  const before = repoState(air);

  const refused = air.niwa('sync');
  expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining(`+${SPY}`)]);
  const niwa = await open({ config: air.repo, env: air.env });
  const asked = [];
  await expect(niwa.sync({ accept: ({ files }) => void asked.push(files) })).rejects.toThrow(
    'not accepted',
  );
  expect(asked).toEqual([[{ change: 'changed', file: MORE }]]);
  expect([repoState(air), air.has('~/ran')]).toEqual([before, false]);
  expect(air.ok().stdout).toContain('Repo: 1 behind origin/main.');

  // An edit during the question was not shown, so the yes does not cover it.
  const terminal = onTerminal(air, 'sync');
  await terminal.answer('Take this in, apply and push?', '');
  air.write('@self/notes', 'later');
  await terminal.answer('[y/N]', 'y\n');
  await terminal.answer('To commit: Add notes', '');
  expect(air.has('~/ran')).toBe(false);
  await terminal.answer('Commit, take this in, apply and push?', 'y\n');
  await terminal.answer('Apply 1 change?', 'y\n');
  expect((await terminal.ended).code).toBe(0);
  expect([air.has('~/ran'), air.read('~/a'), air.read('~/b')]).toEqual([true, 'by hand', 'two']);
});

test('a push that comes second is rebased and applied, and never forced', () => {
  const { air, mini, remote } = twoMachines();
  mini.module(MORE, fileLine('b', 'two'));
  mini.commit();
  const first = mini.git('rev-parse', 'HEAD');
  air.config(
    `niwa.run("git -C ${mini.repo} push -q && echo > ~/pushed", { creates = "~/pushed" })`,
    'require("@self/modules/more")',
  );
  expect(air.json('sync', '--yes')).toMatchObject({
    ok: true,
    incoming: { commits: [{ subject: 'change' }] },
  });
  expect([air.read('~/b'), remote.git('merge-base', first, 'main')]).toEqual(['two', first]);
  expect(air.json('sync')).toMatchObject({ ok: true, applied: null, pushed: [] });
});

test('after a failed apply or a refused push, it says how far it got, and the next sync finishes', async () => {
  const { world, remote } = withRemote();
  world.module(MORE, 'niwa.run("test -e ~/ready && echo > ~/done", { creates = "~/done" })');
  const failed = world.niwa('sync', '--yes');
  expect([failed.code, remote.git('branch')]).toEqual([1, '']);
  expect(failed.stdout).toContain('Committed.\nThe sync stopped, and pushed nothing.');

  world.write('~/ready', '');
  world.write(`${remote.url}/hooks/pre-receive`, '#!/bin/sh\necho closed today\nexit 1\n', 0o755);
  const niwa = await open({ config: world.repo, env: world.env });
  expect(await niwa.sync()).toMatchObject({
    ok: false,
    applied: { ok: true },
    errors: [{ output: expect.stringContaining('closed today') }],
  });
  world.remove(`${remote.url}/hooks/pre-receive`);
  expect(await niwa.sync()).toMatchObject({ ok: true, applied: null });
  expect(world.git('rev-parse', '@{upstream}')).toBe(remote.head());
});

test('a conflict that was settled in a merge stays settled', () => {
  const { air, mini, remote } = twoMachines();
  mini.module(MORE, fileLine('b', 'theirs'));
  push(mini);
  air.module(MORE, fileLine('b', 'ours'));
  air.commit();
  air.git('pull', '-q', '--no-rebase', '--no-commit', '-s', 'ours');
  air.module(MORE, fileLine('b', 'both'));
  air.commit();
  mini.write('@self/notes', 'more');
  push(mini);
  air.ok('sync', '--yes');
  expect([air.read('~/b'), remote.git('show', 'main:notes')]).toEqual(['both', 'more']);
});
