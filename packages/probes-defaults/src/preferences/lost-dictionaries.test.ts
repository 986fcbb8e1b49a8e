import { formatPlist } from '@niwa/plist';
import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

const DOMAIN = 'org.example';
const LEFT_HALF = `defaults.entry:${DOMAIN}:/Layout/leftHalf`;
const line = (fields) =>
  `niwa.defaults("${DOMAIN}", { ${fields} }, { within = { "Layout", "leftHalf" } })`;

function twoMacs() {
  const [first, second] = [new World(), new World()];
  first.config(line('keyCode = 4, modifierFlags = 256'));
  second.repo = first.repo;
  for (const world of [first, second]) {
    world.set(DOMAIN, { Layout: { gap: 1 }, other: 1 });
    world.apply();
  }
  return [first, second];
}

function expectAlike(first, second) {
  second.apply('--verify');
  expect(second.preferences.read(DOMAIN)).toEqual(first.preferences.read(DOMAIN));
  expect([first.proposals(), second.proposals(), first.niwa('plan').code]).toEqual([[], [], 0]);
}

test.each([
  ['a dictionary', { Layout: { gap: 1 }, other: 1 }],
  ['the key around it', { other: 1 }],
])('%s that has gone is pulled as absent, in place of its entries', (_, values) => {
  const [first, second] = twoMacs();
  first.set(DOMAIN, values);
  first.ok('pull', '--all');
  expectAlike(first, second);
});

test('capture takes a dictionary that has gone', () => {
  const [first, second] = twoMacs();
  first.ok(
    'capture',
    '--all',
    '--',
    'defaults',
    'write',
    DOMAIN,
    'Layout',
    formatPlist({ gap: 1 }),
  );
  expectAlike(first, second);
});

test("a value in a dictionary's place replaces its entries, as a decision", () => {
  const [first, second] = twoMacs();
  first.set(DOMAIN, { Layout: { gap: 1, leftHalf: 'off' }, other: 1 });
  expect(first.json('pull', '--all')).toMatchObject({
    ok: true,
    proposals: [{ identity: LEFT_HALF, outcome: 'held' }],
  });
  first.ok('pull', LEFT_HALF);
  expectAlike(first, second);
});

test("capture offers a value in a dictionary's place, and does not fail", () => {
  const [first] = twoMacs();
  const value = formatPlist({ gap: 1, leftHalf: 'off' });
  const { stdout } = first.ok(
    'capture',
    '--all',
    '--',
    'defaults',
    'write',
    DOMAIN,
    'Layout',
    value,
  );
  expect(stdout).toContain(`its line would replace ${LEFT_HALF}/keyCode`);
});

test('a line that was never applied is not replaced without a decision', () => {
  const [first] = twoMacs();
  first.config(line('keyCode = 4, modifierFlags = 256, fresh = true'));
  first.set(DOMAIN, { Layout: { gap: 1 }, other: 1 });
  expect(first.json('pull', '--all').proposals).toMatchObject([{ outcome: 'held' }]);
});

test('a Mac that has never had the dictionary has nothing to pull', () => {
  const world = new World();
  world.config(line('keyCode = 4'));
  expect(world.proposals()).toEqual([]);
});

test('undo gives the entries their lines back', () => {
  const [first] = twoMacs();
  const before = first.snapshot('@self');
  first.set(DOMAIN, { Layout: { gap: 1 }, other: 1 });
  first.ok('pull', '--all');
  first.undo();
  expect([first.snapshot('@self'), first.proposals()]).toEqual([before, [LEFT_HALF]]);
});
