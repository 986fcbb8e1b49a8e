import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

test('an App Store app that cannot be had fails alone, or not at all if it is optional', () => {
  const world = new World();
  const rest = ['niwa.mas.app { Xcode = 497799835 }', 'niwa.brew.formula "jq"'];
  world.config('niwa.mas.app { Paid = 1 }', ...rest);
  expect(world.niwa('apply', '--yes').code).toBe(1);
  expect(Object.values(world.states())).toEqual(['pending', 'in-sync', 'in-sync']);
  world.config('niwa.mas.app({ Paid = 1 }, { optional = true })', ...rest);
  expect(world.apply().stdout).toMatch(/failed +mas:1 .*the run went on/);
});

test('undo takes only the casks and apps that the run installed', () => {
  const world = new World();
  for (const cask of ['firefox', 'ghostty', 'rectangle']) world.brew.stage(cask);
  const apps = { 2: 'A', 3: 'B', 497799835: 'Xcode' };
  world.write(`${world.env.STAND_INS}/mas`, JSON.stringify(apps));
  world.config('niwa.brew.cask "slack"', 'niwa.mas.app { Keynote = 409183694 }');
  world.apply('--verify');
  world.undo();
  expect([world.brew.installed('cask'), world.memory('mas')]).toEqual([
    ['firefox', 'ghostty', 'rectangle'],
    apps,
  ]);
});

test('when mas cannot list, an app is unknown: not reinstalled, and not let go', () => {
  const world = new World();
  world.config();
  world.ok('add', 'mas', 'Xcode=497799835');
  expect(world.niwa('add', 'mas', '1').stderr).toContain('buy the app');
  world.faults({ masFails: true });
  const repo = world.snapshot('@self');
  world.calls();
  expect(world.states()).toEqual({ 'mas:497799835': 'unknown' });
  expect(world.niwa('pull', '--all').code).toBe(1);
  expect(world.niwa('apply', '--yes').code).toBe(1);
  expect([
    world.changes(),
    world.snapshot('@self'),
    Object.keys(world.journal().acknowledged),
  ]).toEqual([[], repo, ['mas:497799835']]);
});

test('a TestFlight app, which mas lists under the id 0, is not proposed', () => {
  const world = new World();
  world.write(`${world.env.STAND_INS}/mas`, JSON.stringify({ 0: 'Beta', 497799835: 'Xcode' }));
  world.config();
  expect(world.proposals()).toEqual(['mas:497799835']);
});

test.each([
  ['unknown', {}],
  ['pending', { 361285480: 'Keynote' }],
])('an app whose name a bought one has is %s when mas lists %j', (state, listed) => {
  const world = new World();
  world.write(world.brew.app('Keynote.app/Contents/_MASReceipt/receipt'), '');
  world.write(`${world.env.STAND_INS}/mas`, JSON.stringify(listed));
  world.config('niwa.mas.app { Keynote = 409183694 }');
  expect(world.states()).toEqual({ 'mas:409183694': state });
});

test('pull declares both of two apps that have one name', () => {
  const world = new World();
  const apps = { 361285480: 'Keynote', 409183694: 'Keynote' };
  world.write(`${world.env.STAND_INS}/mas`, JSON.stringify(apps));
  world.config();
  world.ok('pull', '--all');
  expect(world.states()).toEqual({ 'mas:361285480': 'in-sync', 'mas:409183694': 'in-sync' });
});
