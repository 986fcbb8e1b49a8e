import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { World } from '../../../../test/support/world.ts';
import { open, SdkError } from './index.ts';

const FILE = 'niwa.file("~/a", { content = "one" })';
const opened = (world, options = {}) => open({ config: world.repo, env: world.env, ...options });
const statesOf = async (niwa) => (await niwa.plan()).items.map(({ state }) => state);

/** A kind that keeps its values in a map. */
function knobs(entries = [], more = {}) {
  const values = new Map(entries);
  const write = (key, value) => (value === undefined ? values.delete(key) : values.set(key, value));
  return { values, kinds: [{ name: 'knob', read: (key) => values.get(key), write, ...more }] };
}

test('each method returns what its verb prints as JSON', async () => {
  const [mine, theirs] = [new World({ platform: 'linux' }), new World({ platform: 'linux' })];
  for (const world of [mine, theirs]) world.config(FILE);
  const niwa = await opened(mine);
  const timeless = (report) =>
    JSON.parse(JSON.stringify(report).replace(/\d{4}-[\d-]+T[^"]+/g, 'then'));
  const agree = async (report, ...args) =>
    expect(timeless({ ...(await report), version: 1 })).toEqual(
      timeless(JSON.parse(theirs.niwa(...args, '--json').stdout)),
    );

  await agree(niwa.plan(), 'plan');
  await agree(niwa.apply({ verify: true }), 'apply', '--yes', '--verify');
  await agree(niwa.history(), 'history');
  for (const world of [mine, theirs]) world.write('~/a', 'two');
  await agree(niwa.explain('~/a'), 'explain', '~/a');
  await agree(niwa.pull(), 'pull');
  await agree(niwa.undo(), 'undo', '--yes');
  await agree(niwa.pull({ all: true }), 'pull', '--all');
  expect(mine.read('@self/init.luau')).toContain('"two"');
});

test('a kind of your own has drift, pull, undo and orphans', async () => {
  const world = new World({ platform: 'linux' });
  world.config('niwa.knob("a", false)', 'niwa.knob("b", { size = 1, more = {} })');
  const { values, kinds } = knobs([['a', 'earlier']], { removable: true });
  const niwa = await opened(world, { kinds });

  expect(await niwa.apply()).toMatchObject({ ok: true });
  expect(Object.fromEntries(values)).toEqual({ a: false, b: { size: 1, more: [] } });
  await niwa.undo();
  expect([...values]).toEqual([['a', 'earlier']]);

  await niwa.apply();
  values.set('a', 'by "hand"').set('b', { more: {}, size: 1 });
  expect(await statesOf(niwa)).toEqual(['drift', 'in-sync']);
  expect((await niwa.apply()).items[0].outcome).toBe('left');
  values.set('b', { size: 2, more: {} });
  const { proposals } = await niwa.pull({ all: true });
  expect(proposals.map(({ outcome }) => outcome)).toEqual(['pulled', 'pulled']);
  expect(await statesOf(niwa)).toEqual(['in-sync', 'in-sync']);

  world.config();
  await niwa.pull({ remove: ['knob:a'] });
  expect([...values.keys()]).toEqual(['b']);
});

test('a plan reads in one call, and what cannot be read is unknown and is not written', async () => {
  const world = new World({ platform: 'linux' });
  world.config('niwa.knob("a", "X")', 'niwa.knob("b", 2)');
  const asked = [];
  const readMany = (keys) => {
    asked.push(keys);
    return keys.map((key) => (key === 'a' ? 'x' : null));
  };
  const same = (a, b) => `${a}`.toLowerCase() === `${b}`.toLowerCase();
  const { values, kinds } = knobs([], { readMany, same });
  const niwa = await opened(world, { kinds });
  expect(await statesOf(niwa)).toEqual(['in-sync', 'unknown']);
  expect(asked).toEqual([['a', 'b']]);
  expect([(await niwa.apply()).ok, values.size]).toEqual([false, 0]);

  for (const broken of [{ readMany: () => [] }, { read: () => Promise.reject('no') }])
    expect(await statesOf(await opened(world, knobs([], broken)))).toEqual(['unknown', 'unknown']);
});

test('a sandbox changes neither the home folder nor a kind of your own', async () => {
  const world = new World({ platform: 'linux' });
  world.config(FILE, 'niwa.knob("a", 1)');
  const { values, kinds } = knobs();
  const sandbox = `${world.folder}/rehearsal`;
  const niwa = await opened(world, { kinds, sandbox });
  await niwa.apply();
  expect(await statesOf(niwa)).toEqual(['in-sync', 'in-sync']);
  expect(fs.readFileSync(`${sandbox}/home/a`, 'utf8')).toBe('one');
  expect([fs.existsSync(world.path('~/a')), values.size]).toEqual([false, 0]);
});

test('every refusal is an SdkError that says what is wrong', async () => {
  const world = new World({ platform: 'linux' });
  world.config('niwa.knob("a")');
  const refusal = (promise) =>
    promise.catch((error) => error instanceof SdkError && `${error.code}: ${error.message}`);
  const { kinds } = knobs();
  const [knob] = kinds;

  await expect((await opened(world, { kinds })).plan()).rejects.toMatchObject({
    name: 'SdkError',
    code: 'config',
    diagnostics: [{ location: expect.stringMatching(/^init.luau:\d+$/) }],
  });
  for (const [options, words] of [
    [{ env: {} }, 'machine: HOME is not set'],
    [{ sandbox: '' }, 'usage: config and sandbox cannot be empty'],
    [{ kinds: [knob, knob] }, 'usage: there is already something called "knob"'],
    ...['file', 'brew', 'host'].map((name) => [
      { kinds: [{ ...knob, name }] },
      'usage: there is already',
    ]),
    [{ kinds: [{ ...knob, name: 'a:b' }] }, "cannot be a kind's name"],
    [{ kinds: [{ ...knob, read: undefined }] }, 'either read or readMany'],
  ])
    expect(await refusal(opened(world, options))).toContain(words);
});

test('work for an administrator is neither begun nor left out unless the caller says so', async () => {
  const world = new World();
  world.config(FILE, 'niwa.hostname("elsewhere")');
  const niwa = await opened(world);
  await expect(niwa.apply()).rejects.toThrow('an administrator is needed for hostname');
  expect(await statesOf(niwa)).toEqual(['pending', 'pending']);
  await niwa.apply({ privileged: false });
  expect(await statesOf(niwa)).toEqual(['in-sync', 'pending']);
  expect(await niwa.apply({ privileged: true, verify: true })).toMatchObject({
    ok: true,
    unverified: [],
  });
});

test('an upgrade is what its verb prints, and asks as apply does about an administrator', async () => {
  const world = new World();
  world.brew.pour('jq');
  world.write(`${world.env.STAND_INS}/mas`, '{ "497799835": "Xcode" }');
  world.faults({ outdated: ['jq', '497799835'] });
  world.config('niwa.brew.formula "jq"', 'niwa.mas.app { Xcode = 497799835 }');
  const niwa = await opened(world);
  const preview = await niwa.upgrade({ dryRun: true, names: ['jq'] });
  expect({ ...preview, version: 1 }).toEqual(world.json('upgrade', '--dry-run', 'jq'));
  await expect(niwa.upgrade()).rejects.toThrow('an administrator is needed for mas:497799835');
  const { items } = await niwa.upgrade({ privileged: false });
  expect(items.map(({ outcome }) => outcome)).toEqual(['upgraded', 'held']);
});

test('sudo is not started for work that the plan did not foresee, nor for an undo', async () => {
  const getuid = vi.spyOn(process, 'getuid').mockReturnValue(501);
  onTestFinished(() => getuid.mockRestore());
  const world = new World();
  world.config(FILE, 'if niwa.exists("~/a") then niwa.hostname("elsewhere") end');
  const niwa = await opened(world);
  const sudoCalls = () => world.calls().filter((call) => call.startsWith('sudo'));
  await niwa.apply();
  expect([await statesOf(niwa), sudoCalls()]).toEqual([['in-sync', 'pending'], []]);

  await niwa.apply({ privileged: true });
  expect(sudoCalls()).not.toEqual([]);
  expect([(await niwa.undo()).ok, sudoCalls()]).toEqual([false, []]);
  expect((await niwa.undo({ privileged: true })).ok).toBe(true);
});

test("a program's kind takes the place of one that niwa gained later", async () => {
  const world = new World({ platform: 'linux' });
  world.config('niwa.json("a", 1)');
  const [knob] = knobs().kinds;
  const { items } = await (await opened(world, { kinds: [{ ...knob, name: 'json' }] })).plan();
  expect(items.map(({ identity }) => identity)).toEqual(['json:a']);
});
