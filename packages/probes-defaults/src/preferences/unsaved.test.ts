import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

function changedButNotSaved() {
  const world = new World();
  world.config('niwa.defaults("org.example", { a = 1 })');
  world.apply();
  world.preferences.write('org.example', { a: 2 }, false);
  world.calls();
  return world;
}

test('plan sees a change that macOS has not saved yet, and asks once', () => {
  const world = changedButNotSaved();
  expect(world.states()).toEqual({ 'defaults:org.example:a': 'drift' });
  expect(world.calls()).toEqual(['defaults export org.example -']);
});

test('the dashboard sees it', () => {
  expect(changedButNotSaved().json().drift).toEqual(['defaults:org.example:a']);
});

test('the watcher sees it', () => {
  expect(changedButNotSaved().ok('check', '--notify').stderr).toContain('a: changed by hand');
});
