import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

function threeCasks(signal) {
  const world = new World();
  world.config(
    'niwa.dock { autohide = true }',
    'niwa.brew.cask { "firefox", "ghostty", "slack" }',
    'niwa.file("~/a", { content = "" })',
  );
  world.faults({ signalAt: ['ghostty', signal] });
  const run = world.niwa('apply', '--yes');
  world.faults({});
  return { world, run };
}

test('after a kill the lock is free, the next apply finishes, and undo knows all of it', () => {
  const { world, run } = threeCasks('SIGKILL');
  expect(run.signal).toBe('SIGKILL');
  const state = world.snapshot(world.state);
  expect(Object.values(world.states())).toEqual([
    'in-sync',
    'pending',
    'pending',
    'pending',
    'pending',
  ]);
  expect(world.json('history').applies[0].steps).toHaveLength(2);
  expect(world.snapshot(world.state)).toEqual(state);

  world.calls();
  world.apply('--verify');
  expect(world.changes().filter((call) => /^(brew|killall)/.test(call))).toEqual([
    'brew reinstall --cask firefox',
    'brew install --cask ghostty slack',
    'killall Dock',
  ]);
  world.undo();
  expect([world.brew.installed('cask'), world.preferences.read('com.apple.dock')]).toEqual([
    [],
    {},
  ]);
});

test('Ctrl-C finishes the bookkeeping and the restart that is owed', () => {
  const { world, run } = threeCasks('SIGINT');
  expect(run.code).toBe(130);
  expect(run.stdout).toMatch(/not reached +file:~\/a.*Interrupted/s);
  expect(world.calls()).toContain('killall Dock');
  expect(world.journal().applies[0].steps).toHaveLength(2);
  expect(world.has(`${world.state}/intents.jsonl`)).toBe(false);
});
