import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

const JQ = 'brew.formula:jq';

/** Puts jq in one of the eight rows, and forgets how it got there. */
function inRow({ declared, actual, acknowledged }) {
  const world = new World();
  if (acknowledged) {
    world.config('niwa.brew.formula "jq"');
    world.apply();
    world.brew.remove('formula', 'jq');
  }
  if (actual) world.brew.pour('jq');
  world.config(declared ? 'niwa.brew.formula "jq"' : '');
  world.calls();
  return world;
}

test.each`
  declared | actual   | acknowledged | state        | code | orphan   | installs | ends
  ${true}  | ${true}  | ${true}      | ${'in-sync'} | ${0} | ${false} | ${false} | ${'acknowledged'}
  ${true}  | ${true}  | ${false}     | ${'in-sync'} | ${0} | ${false} | ${false} | ${'acknowledged'}
  ${true}  | ${false} | ${true}      | ${'missing'} | ${2} | ${false} | ${true}  | ${'acknowledged'}
  ${true}  | ${false} | ${false}     | ${'pending'} | ${2} | ${false} | ${true}  | ${'acknowledged'}
  ${false} | ${true}  | ${true}      | ${undefined} | ${0} | ${true}  | ${false} | ${'acknowledged'}
  ${false} | ${true}  | ${false}     | ${undefined} | ${0} | ${false} | ${false} | ${'unacknowledged'}
  ${false} | ${false} | ${true}      | ${undefined} | ${0} | ${false} | ${false} | ${'unacknowledged'}
  ${false} | ${false} | ${false}     | ${undefined} | ${0} | ${false} | ${false} | ${'unacknowledged'}
`('declared $declared, actual $actual, acknowledged $acknowledged', (row) => {
  const world = inRow(row);
  const before = world.snapshot(world.state);
  const entries = world.journal().applies.length;

  const plan = world.niwa('plan', '--json');
  const { items, orphans } = JSON.parse(plan.stdout);
  expect(plan.code).toBe(row.code);
  expect(items[0]?.state).toBe(row.state);
  expect(orphans).toEqual(row.orphan ? [JQ] : []);
  expect(world.snapshot(world.state)).toEqual(before);

  world.apply();
  expect(world.changes()).toEqual(row.installs ? ['brew install --formula jq'] : []);
  expect(world.brew.has('formula', 'jq')).toBe(row.actual || row.declared);
  expect(JQ in world.journal().acknowledged).toBe(row.ends === 'acknowledged');
  expect(world.journal().applies).toHaveLength(entries + Number(row.installs));
});
