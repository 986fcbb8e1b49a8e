import fs from 'node:fs';
import os from 'node:os';
import { expect, onTestFinished, test } from 'vitest';
import { createReconciler, ReconcileError } from './index.ts';

function setUp(start = {}, overrides = {}) {
  const folder = fs.mkdtempSync(`${os.tmpdir()}/niwa-test-`);
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const store = new Map(Object.entries(start));
  const provider = {
    kind: 'k',
    read: (key) => store.get(key),
    write: (key, value) => (value === undefined ? store.delete(key) : store.set(key, value)),
    ...overrides,
  };
  const state = `${folder}/state`;
  const tool = createReconciler({ state, providers: [provider] });
  const states = async (config) => (await tool.plan(config)).resources.map((each) => each.state);
  return { store, state, tool, states };
}

const declaring = (values) =>
  Object.entries(values).map(([key, value]) => ({ kind: 'k', key, value }));
const statuses = ({ outcomes }) => outcomes.map(({ status }) => status);

test('a plan writes nothing, and undo restores each value as it was', async () => {
  const start = { a: null, b: { z: [1.5, null, 'x'], 1: false } };
  const { store, state, tool, states } = setUp(start);
  const config = declaring({ a: 1, b: null, c: '' });
  expect([await states(config), fs.existsSync(state)]).toEqual([
    ['pending', 'pending', 'pending'],
    false,
  ]);
  const written = [];
  expect((await tool.apply(config, { onWrite: (id) => written.push(id) })).ok).toBe(true);
  expect([written, (await tool.plan(config)).converged]).toEqual([['k:a', 'k:b', 'k:c'], true]);
  await tool.undo({ identity: 'k:b' });
  expect(Object.fromEntries(store)).toEqual({ a: 1, b: start.b, c: '' });
  await tool.undo();
  expect(Object.fromEntries(store)).toEqual(start);
});

test("a person's change is left, forced only by its exact name, and archived by a forced undo", async () => {
  const { store, state, tool, states } = setUp({ a: 'mine', 'a/b': 'mine' }, { precious: true });
  const config = declaring({ a: 1, 'a/b': 1 });
  expect(await states(config)).toEqual(['protected', 'protected']);
  expect(statuses(await tool.apply(config, { force: ['k:a'] }))).toEqual(['changed', 'left']);
  store.set('a', 2);
  expect((await tool.plan(config)).resources[0]).toMatchObject({
    state: 'drift',
    declared: 1,
    actual: 2,
    acknowledged: 1,
  });
  expect(await tool.undo()).toMatchObject({ ok: false, outcomes: [{ status: 'left' }] });
  await tool.undo({ force: true });
  const [copy] = fs.readdirSync(`${state}/archive/k:a`);
  expect([store.get('a'), fs.readFileSync(`${state}/archive/k:a/${copy}`, 'utf8')]).toEqual([
    'mine',
    '2',
  ]);
});

test('only an orphan can be removed, and that can be undone', async () => {
  const { store, tool, states } = setUp();
  await tool.apply(declaring({ a: 1 }));
  await expect(tool.remove(declaring({ a: 1 }), 'k:a')).rejects.toMatchObject({ code: 'usage' });
  await tool.apply([]);
  expect(await states([])).toEqual(['orphan']);
  expect([(await tool.remove([], 'k:a')).ok, store.size]).toEqual([true, 0]);
  await tool.undo();
  expect(store.get('a')).toBe(1);
});

test('a write is believed only when it reads back, and a failed read is never written over', async () => {
  const read = (key) =>
    ({ date: new Date() })[key] ?? (key === 'shut' ? Promise.reject(new Error('no')) : undefined);
  const report = await setUp({}, { read }).tool.apply(declaring({ shut: 1, date: 1, a: 1, b: 1 }));
  expect([report.ok, statuses(report)]).toEqual([
    false,
    ['unknown', 'unknown', 'failed', 'unreached'],
  ]);
  expect(report.outcomes[1].problem).toBe('the value of k:date is not plain JSON');
});

test('a function can read results, and `same` decides what differs', async () => {
  const { store, tool } = setUp(
    { a: 'X' },
    { same: (a, b) => a.toLowerCase() === b.toLowerCase() },
  );
  await tool.apply(async (declare) => {
    for (const key of ['a', 'b']) {
      const { changed } = await declare({ kind: 'k', key, value: 'x' });
      if (changed) declare({ kind: 'k', key: `after ${key}`, value: '' });
    }
  });
  expect(Object.fromEntries(store)).toEqual({ a: 'X', b: 'x', 'after b': '' });
});

test('what stops a run from starting is a typed error', async () => {
  const { state, tool } = setUp();
  const codeOf = (run) => run.catch((error) => error instanceof ReconcileError && error.code);
  expect(await codeOf(tool.plan([...declaring({ a: 1 }), ...declaring({ a: 2 })]))).toBe('config');
  expect(await codeOf(tool.plan([{ kind: 'other', key: 'a', value: 1 }]))).toBe('config');
  const both = [1, 2].map(() => codeOf(tool.apply(declaring({ a: 1 }))));
  expect(await Promise.all(both)).toContain('busy');
  fs.writeFileSync(`${state}/journal.json`, '{');
  expect(await codeOf(tool.undo())).toBe('journal');
  expect(() => setUp({}, { kind: 'a:b' })).toThrow(ReconcileError);
});

test('undo archives even a change that `same` overlooks', async () => {
  const { store, state, tool } = setUp({}, { same: (a, b) => a.x === b.x });
  await tool.apply(declaring({ a: { x: 1 } }));
  store.set('a', Object.assign(Object.create(null), { x: 1, note: 'mine' }));
  expect((await tool.undo()).ok).toBe(true);
  const [copy] = fs.readdirSync(`${state}/archive/k:a`);
  expect(fs.readFileSync(`${state}/archive/k:a/${copy}`, 'utf8')).toContain('mine');
});

test('a result tells what was left and what failed, and the report has only what was declared', async () => {
  const { tool } = setUp(
    { left: 0 },
    { precious: true, write: () => Promise.reject(new Error('no')) },
  );
  let results = [];
  const report = await tool.apply(async (declare) => {
    const [left, optional, needed, dependant] = declaring({
      left: 1,
      optional: 1,
      needed: 1,
      dependant: 1,
    });
    results = [await declare(left), await declare({ ...optional, optional: true })];
    if (!results[1].failed) declare(dependant);
    else results.push(await declare(needed));
  });
  const failed = { changed: false, left: false, failed: true };
  expect(results).toEqual([{ changed: false, left: true, failed: false }, failed, failed]);
  expect(statuses(report)).not.toContain('unchanged');
});

test('a slip is refused, and an orphan that has changed needs force', async () => {
  const { store, tool } = setUp();
  const config = declaring({ a: 1 });
  await tool.apply(config);
  for (const slip of [
    () => tool.plan(() => config),
    () => tool.apply(config.values()),
    () => tool.apply(config, { force: ['a'] }),
    () => tool.undo({ identity: 'a' }),
  ]) {
    await expect(slip()).rejects.toMatchObject({ code: 'usage' });
  }
  store.set('a', 2);
  expect([statuses(await tool.remove([], 'k:a')), store.size]).toEqual([['left'], 1]);
  expect([statuses(await tool.remove([], 'k:a', { force: true })), store.size]).toEqual([
    ['changed'],
    0,
  ]);
});
