import { describe, expect, test } from 'vitest';
import { World } from '../support/world.ts';

const BROKEN = ': > ~/made; exit 1';
const CORRECTED = 'echo x >> ~/count';
const CREATES = 'creates = "~/made"';
const run = (command, guard = CREATES) => `niwa.run("${command}", { ${guard} })`;

/** A command has satisfied its guard, and then failed. */
function afterFailure(guard = CREATES) {
  const world = new World();
  world.config(run(BROKEN, guard));
  expect(world.niwa('apply', '--yes').code).toBe(1);
  return world;
}

describe.each([CREATES, 'unless = niwa.exists("~/made")'])('under %s', (guard) => {
  test('the correction of a failed command runs once, and leaves no mark', () => {
    const world = afterFailure(guard);
    world.config(run(CORRECTED, guard));
    expect(world.states()).toEqual({ [`run:${CORRECTED}`]: 'pending' });
    world.apply('--verify');
    world.apply();
    expect([world.read('~/count'), world.journal().unfinished]).toEqual(['x\n', undefined]);
  });

  test('the correction of a killed command runs', () => {
    const world = new World({ spawns: true });
    world.config(run(': > ~/made; kill -KILL $PPID', guard));
    expect(world.niwa('apply', '--yes').signal).toBe('SIGKILL');
    world.config(run(CORRECTED, guard));
    world.apply('--verify');
    expect([world.read('~/count'), world.journal().unfinished]).toEqual(['x\n', undefined]);
  });

  test('a command whose guard looks at something else does not run', () => {
    const world = afterFailure(guard);
    world.write('~/other', '');
    world.config(
      'if niwa.exists("~/made") then',
      run(CORRECTED, guard.replace('made', 'other')),
      'end',
    );
    world.apply('--verify');
    expect(world.has('~/count')).toBe(false);
  });
});

test('the correction of a failed install of a program runs', () => {
  const world = new World();
  const guard = 'unless = niwa.command("tool")';
  world.config(run('exit 1', guard));
  world.niwa('apply', '--yes');
  world.program('tool', ':');
  world.config(run(CORRECTED, guard));
  world.apply('--verify');
  expect(world.has('~/count')).toBe(true);
});

test('a correction that fails too takes the mark over, for the next correction', () => {
  const world = afterFailure();
  world.config(run('exit 2'));
  expect(world.niwa('apply', '--yes').code).toBe(1);
  expect(world.journal().unfinished).toEqual(['run:exit 2']);
  world.config(run(CORRECTED));
  world.apply('--verify');
  expect(world.has('~/count')).toBe(true);
});

test('a correction is still to do after an apply that has not reached it', () => {
  const world = afterFailure();
  world.config('niwa.run("exit 2", { only_if = true })', run(CORRECTED));
  world.niwa('apply', '--yes');
  expect(world.states()[`run:${CORRECTED}`]).toBe('pending');
});

test('of two commands with that guard, only the first runs', () => {
  const world = afterFailure();
  world.config(run(CORRECTED), run(': > ~/second'));
  world.apply('--verify');
  expect([world.has('~/count'), world.has('~/second')]).toEqual([true, false]);
});

test.each([
  ['outright', run(BROKEN)],
  ['in a branch that is not taken', `if not niwa.exists("~/made") then ${run(BROKEN)} end`],
])('a failed command that is still declared %s has no correction', (_, line) => {
  const world = afterFailure();
  world.config(run(CORRECTED), line);
  expect(world.states()[`run:${CORRECTED}`]).toBe('in-sync');
});

test('undo calls a correction off', () => {
  const world = afterFailure();
  world.config(run(CORRECTED));
  world.undo();
  expect(world.states()).toEqual({ [`run:${CORRECTED}`]: 'in-sync' });
});
