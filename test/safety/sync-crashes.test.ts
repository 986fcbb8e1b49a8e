import fs from 'node:fs';
import { expect, test } from 'vitest';
import { fileLine, push, repoState, twoMachines } from '../support/remote.ts';
import { niwa } from './in-process.ts';

const MORE = 'modules/more.luau';

/** Each side has something new, so that a sync commits, rebases, applies, stamps and pushes. */
function diverged() {
  const { air, mini, remote } = twoMachines();
  mini.module(MORE, fileLine('b', 'theirs'));
  mini.write('@self/notes', 'theirs\n');
  push(mini);
  air.config(fileLine('a', 'ours'), 'require("@self/modules/more")');
  air.write('@self/untracked', 'mine');

  const isFinished = () => {
    expect([air.read('~/a'), air.read('~/b')]).toEqual(['ours', 'theirs']);
    expect(air.git('status', '--porcelain', '--branch')).toBe('## main...origin/main');
    expect(air.git('rev-parse', 'HEAD')).toBe(remote.head());
    expect(remote.git('show', 'main:untracked')).toBe('mine');
    expect(remote.git('log', '--format=%s', '-3', 'main')).toBe(
      'Stamp air\nChange file:~/a\nchange',
    );
    expect(Object.keys(repoState(air)).filter((name) => /niwa-|worktrees/.test(name))).toEqual([]);
  };
  return { air, isFinished };
}

/** What the next sync goes by. It deletes the scratch copy unread, so of that only its presence counts. */
function imageOf(world) {
  const files = Object.entries(world.snapshot(world.repo));
  const isScratch = ([name]) => /^\.git\/(niwa-sync-|worktrees)/.test(name);
  const kept = files.filter((file) => !isScratch(file) && !file[0].startsWith('.git/objects'));
  const scratch = [world.has('@self/.git/worktrees'), files.some(isScratch)];
  return JSON.stringify([kept, scratch, world.snapshot()]);
}

test('a sync survives a kill before each git command that writes', {
  timeout: 240_000,
}, async () => {
  const { air, isFinished } = diverged();
  // The remote lies in this folder too. A dead process does nothing more, so a copy is what it leaves.
  const parts = ['repo', 'home', 'state', 'remote.git'];
  const copy = (from, to) => {
    for (const part of parts) {
      fs.rmSync(`${to}/${part}`, { recursive: true, force: true });
      fs.cpSync(`${from}/${part}`, `${to}/${part}`, {
        recursive: true,
        filter: (file) => !file.endsWith('.sample'),
      });
    }
  };
  fs.mkdirSync(`${air.folder}/state`);
  const stops = [];
  const images = new Map();
  const whole = await niwa(air, 'sync', { yes: true }, (writer) => ({
    ...writer,
    run(command) {
      const image = imageOf(air);
      if (!images.has(image)) {
        images.set(image, stops.length);
        copy(air.folder, `${air.folder}/stop-${stops.length}`);
      }
      stops.push(command.args.slice(2).join(' '));
      return writer.run(command);
    },
  }));
  expect(whole.code, whole.output).toBe(0);
  for (const verb of ['fetch', 'commit', 'rebase', 'reset', 'checkout', 'push'])
    expect(stops.join(' ').split(' ')).toContain(verb);

  for (const at of images.values()) {
    copy(`${air.folder}/stop-${at}`, air.folder);
    const again = await niwa(air, 'sync', { yes: true });
    expect(again.code, `before git ${stops[at]}: ${again.output}`).toBe(0);
    isFinished();
  }
});

test('a kill of niwa and git in the middle of the rebase leaves the repo as it was', () => {
  const { air, isFinished } = diverged();
  air.spawns = true;
  // git signs each commit that it replays, so the signer is what runs in the middle.
  air.program(
    'signer',
    `test -d "$(git rev-parse --git-path rebase-merge)" && kill -9 $(git config test.victims) $PPID`,
  );
  const real = air.linkText(`${air.env.PATH}/git`);
  air.remove(`${air.env.PATH}/git`);
  const signing = '-c commit.gpgSign=true -c gpg.program=signer -c test.victims=$PPID';
  air.program(
    'git',
    `case "$*" in *" rebase "*) exec ${real} ${signing} "$@";; esac\nexec ${real} "$@"`,
  );
  const before = repoState(air);
  expect(air.niwa('sync', '--yes').signal).toBe('SIGKILL');
  const after = repoState(air);
  expect(after).toMatchObject(before);
  expect(Object.keys(after).join()).toMatch(/worktrees\/niwa-sync-\w+\/rebase-merge/);

  air.program('git', `exec ${real} "$@"`);
  air.ok('sync', '--yes');
  isFinished();
});
