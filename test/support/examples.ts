import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect } from 'vitest';
import { CHECKOUT, World } from './world.ts';

// What each library's example must do. `argv` is how Node runs it.

function inRepo(argv) {
  const world = new World({ platform: 'linux' });
  world.write('@self/niwa.lock', fs.readFileSync(`${CHECKOUT}/test/fixtures/niwa.lock`));
  world.commit();
  const run = (...args) => {
    const options = { cwd: world.repo, env: world.env, encoding: 'utf8' } as const;
    const { status, stdout, stderr } = spawnSync(process.execPath, [...argv, ...args], options);
    return [status, ...(stdout + stderr).trim().split(/ *\n/)];
  };
  return { world, run };
}

export function tryGitSettings(argv) {
  const { world, run } = inRepo(argv);
  const [rebase, style] = ['git:pull.rebase', 'git:merge.conflictStyle'];
  expect(run('plan')).toEqual([2, `pending ${rebase}`, `pending ${style}`]);
  expect(run('apply')).toEqual([0, `changed ${rebase}`, `changed ${style}`]);
  world.git('config', 'pull.rebase', 'merges');
  expect(run('plan')).toEqual([2, `drift ${rebase} merges`, `in-sync ${style} zdiff3`]);
  expect(run('apply')).toEqual([0, `left ${rebase}`, `unchanged ${style}`]);
  run('force');
  expect(world.git('config', 'pull.rebase')).toBe('true');
  expect(run('undo')).toEqual([0, `changed ${rebase}`]);
  expect(world.git('config', 'pull.rebase')).toBe('merges');
}

export function tryReviewLock(argv) {
  const { world, run } = inRepo(argv);
  const lock = world.read('@self/niwa.lock');
  const review = (from, to) => {
    world.write('@self/niwa.lock', lock.replace(from, to));
    return run('main');
  };
  expect(review(/\n/g, '\r\n')).toEqual([0, 'No pin changes.']);
  expect(review('22.11.0', '24.0.0')).toEqual([0, 'changed mise node: 22.11.0 → 24.0.0']);
  expect(review(/sha256 = "..../, 'sha256 = "0000')).toEqual([
    1,
    expect.stringContaining('but with another hash'),
    expect.stringContaining('its bytes are different'),
  ]);
  expect(review(/sha256 = "./, 'sha256 = "')).toEqual([
    1,
    expect.stringMatching(/^niwa.lock:\d+: .*64 lower-case/),
  ]);
}

export function tryWithGitKind(argv) {
  const { world, run } = inRepo(argv);
  const [rebase, file] = ['git:pull.rebase', 'file:~/a'];
  const setting = 'niwa.git("pull.rebase", "true")';
  world.config(setting);
  world.piping('one', 'add', 'secret', 't');
  world.config(
    setting,
    'niwa.file("~/a", { content = niwa.render("{t}", { t = niwa.secret("t") }) })',
  );
  world.commit();
  expect(run('plan')).toEqual([0, `pending ${rebase}`, `pending ${file}`]);
  expect(run('apply')).toEqual([0, `applied ${rebase}`, `applied ${file}`]);
  expect([world.git('config', 'pull.rebase'), world.read('~/a')]).toEqual(['true', 'one']);
  world.git('config', 'pull.rebase', 'merges');
  expect(run('pull')).toEqual([0, `pulled ${rebase}`]);
  expect(world.read('@self/init.luau')).toContain('niwa.git("pull.rebase", "merges")');
  expect(run('apply')).toEqual([1, expect.stringMatching(/^usage: .*uncommitted/)]);
  expect(run('undo')).toEqual([0, 'reversed']);
  expect(world.read('@self/init.luau')).toContain(setting);

  // The version that this displaces holds a secret, so the library has to seal it.
  world.piping('two', 'add', 'secret', 't');
  world.commit();
  expect(run('apply')).toEqual([0, `left ${rebase}`, `applied ${file}`]);
  run('undo');
  expect(world.read('~/a')).toBe('one');
}
