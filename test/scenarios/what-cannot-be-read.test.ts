import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

const FILE = 'niwa.file("~/b", { content = "v1" })';

/** A managed key was changed by hand, and its file was left with a typo. */
function withTypo() {
  const world = new World();
  world.config('niwa.json("~/a.json", { a = 1 })', FILE);
  world.apply();
  world.write('~/a.json', '{ "a": 2 "b": 3 }');
  return world;
}

test.each([[[]], [['--all']], [['~/a.json']]])('pull %j names it and fails', (flags) => {
  const { code, stdout, stderr } = withTypo().niwa('pull', ...flags);
  expect(code).toBe(1);
  expect(stdout).not.toContain('Nothing to pull.');
  expect(stderr).toMatch(/a\.json.* is unknown/);
});

test('pull --json gives it as an error', () => {
  const { code, stdout } = withTypo().niwa('pull', '--json');
  expect([code, JSON.parse(stdout)]).toMatchObject([
    1,
    { ok: false, proposals: [], errors: [{ message: expect.stringContaining('a.json') }] },
  ]);
});

test('pull --all still takes what it could read', () => {
  const world = withTypo();
  world.write('~/b', 'mine');
  expect(world.json('pull', '--all')).toMatchObject({
    ok: false,
    proposals: [{ identity: 'file:~/b', outcome: 'pulled' }],
  });
});

test('a pull of something else by name succeeds, with a warning', () => {
  const world = withTypo();
  world.write('~/b', 'mine');
  expect(world.ok('pull', '~/b').stderr).toContain('a.json');
});

test('an orphan that cannot be read is named too', () => {
  const world = withTypo();
  world.config(FILE);
  expect(world.niwa('pull', '--all').stderr).toMatch(/a\.json.* is unknown/);
});

test.each([
  ['pull', '--all'],
  ['upgrade', '--yes'],
])('%s does not vouch for a config of which a module has not loaded', (...args) => {
  const world = new World();
  world.config('niwa.use "github:acme/shared@main"');
  const { code, stderr } = world.niwa(...args);
  expect([code, stderr]).toEqual([1, expect.stringContaining('not loaded yet')]);
});
