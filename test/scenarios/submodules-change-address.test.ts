import { expect, test } from 'vitest';
import { allowSubmodules, named, push, twoMachines } from '../support/remote.ts';

/** Both have synced a submodule, and `mini` has then pointed it at a fork. */
function withFork() {
  const { air, mini } = twoMachines();
  const [origin, fork] = [named('origin'), named('fork')];
  origin.write('@self/note', 'first');
  origin.commit();
  fork.remove('@self');
  origin.git('clone', '-q', origin.repo, fork.repo);
  allowSubmodules(air, mini);
  mini.git('submodule', 'add', '-q', origin.repo, 'vendor');
  push(mini);
  air.ok('sync', '--yes');
  mini.git('pull', '-q');
  mini.git('submodule', 'set-url', 'vendor', fork.repo);
  return { air, mini, fork };
}

function pushCommitOfFork({ mini, fork }) {
  fork.write('@self/note', 'second');
  fork.commit();
  mini.git('submodule', 'update', '-q', '--remote');
  push(mini);
}

test("sync takes a submodule's new address", () => {
  const { air, mini, fork } = withFork();
  push(mini);
  air.ok('sync', '--yes');
  expect(air.git('-C', 'vendor', 'remote', 'get-url', 'origin').trim()).toBe(fork.repo);
});

test('sync fetches a commit that only the new address has', () => {
  const machines = withFork();
  pushCommitOfFork(machines);
  machines.air.ok('sync', '--yes');
  expect(machines.air.read('@self/vendor/note')).toBe('second');
});

test('an address that is not agreed to stays out of the settings', () => {
  const { air, ...others } = withFork();
  pushCommitOfFork(others);
  const before = air.read('@self/.git/config');
  expect(air.niwa('sync').stderr).toContain('vendor/note');
  expect([air.read('@self/.git/config'), air.read('@self/vendor/note')]).toEqual([before, 'first']);
});
