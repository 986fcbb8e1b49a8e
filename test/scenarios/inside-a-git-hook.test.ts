import { expect, test } from 'vitest';
import { fileLine, named, twoMachines } from '../support/remote.ts';

/** Sets what git sets for a hook of another repository, which has a file that is not committed. */
function insideHook(world) {
  const other = named('other');
  other.config(fileLine('other', 'x'));
  other.commit();
  other.write('@self/uncommitted', '');
  world.env = {
    ...world.env,
    GIT_DIR: `${other.repo}/.git`,
    GIT_WORK_TREE: other.repo,
    GIT_INDEX_FILE: `${other.repo}/.git/index`,
  };
  return other;
}

test("apply --yes asks the config's own repository whether it is committed", () => {
  const { air } = twoMachines();
  insideHook(air);
  air.apply();
  expect(air.read('~/a')).toBe('one');
});

test("sync commits and pushes the config, and leaves the hook's repository alone", () => {
  const { air, remote } = twoMachines();
  air.module('modules/more.luau', fileLine('b', 'two'));
  const { env } = air;
  const other = insideHook(air);
  const before = other.snapshot(other.repo);
  air.ok('sync', '--yes');
  air.env = env;
  expect(remote.git('show', 'main:modules/more.luau')).toContain('two');
  expect(other.snapshot(other.repo)).toEqual(before);
});
