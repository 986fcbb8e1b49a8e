import fs from 'node:fs';
import { expect, test } from 'vitest';
import { fileLine, twoMachines } from '../support/remote.ts';

/** Syncs each in turn three times, and says whether the last round pushed anything. */
function keepTrading(worlds, remote) {
  const heads = [1, 2, 3].map(() => {
    for (const world of worlds) world.ok('sync', '--yes');
    return remote.head();
  });
  return heads[2] !== heads[1];
}

/** `mini` has a copy of all that `air` remembers, its id too, as a cloned VM has. */
function clones() {
  const { air, mini, remote } = twoMachines();
  air.ok('sync', '--yes');
  fs.cpSync(`${air.env.XDG_STATE_HOME}/niwa`, `${mini.env.XDG_STATE_HOME}/niwa`, {
    recursive: true,
  });
  return { air, mini, remote };
}

test('two machines with one id come to rest, and both are listed', () => {
  const { air, mini, remote } = clones();
  expect(keepTrading([mini, air], remote)).toBe(false);
  const { machines } = mini.json('machines');
  expect(machines.map(({ name, current }) => [name, current])).toEqual([
    ['air', false],
    ['mini', true],
  ]);
  expect(machines[0].machine_id).toBe(machines[1].machine_id);
});

test('two machines with one id and one name come to rest, though their tags differ', () => {
  const { air, mini, remote } = clones();
  mini.program('scutil', 'echo air');
  mini.ok('tag', 'work');
  expect(keepTrading([mini, air], remote)).toBe(false);
});

test('two machines with one name and their own ids come to rest', () => {
  const { air, mini, remote } = twoMachines();
  mini.program('scutil', 'echo air');
  expect(keepTrading([mini, air], remote)).toBe(false);
});

test("a machine does not take its namesake's stamp for an apply of its own", () => {
  const { air, mini } = clones();
  mini.program('scutil', 'echo air');
  air.module('modules/more.luau', fileLine('b', 'two'));
  air.ok('sync', '--yes');
  mini.git('pull', '-q');
  mini.ok('sync', '--yes');
  expect(mini.read('~/b')).toBe('two');
});
