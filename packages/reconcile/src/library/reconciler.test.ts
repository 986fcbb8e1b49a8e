import fs from 'node:fs';
import os from 'node:os';
import { expect, onTestFinished, test } from 'vitest';
import { ABSENT, createReconciler, ReconcileError } from './index.ts';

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

test('an absence can be declared, drifts, and is undone, while null stays a value', async () => {
  const same = (a, b) => a?.length === b?.length && (a === null) === (b === null);
  const { store, tool, states } = setUp({ a: null }, { same });
  const config = declaring({ a: ABSENT, b: ABSENT });
  expect(await states(config)).toEqual(['pending', 'in-sync']);
  expect([statuses(await tool.apply(config)), store.size]).toEqual([['changed', 'unchanged'], 0]);
  expect(await states(declaring({ a: null, b: ABSENT }))).toEqual(['pending', 'in-sync']);
  expect(await states([])).toEqual([]);

  store.set('a', 'back').set('b', null);
  expect((await tool.plan(config)).resources).toEqual([
    { identity: 'k:a', state: 'drift', actual: 'back' },
    { identity: 'k:b', state: 'drift', actual: null },
  ]);
  expect(await states([])).toEqual([]);
  expect(statuses(await tool.apply(config))).toEqual(['left', 'left']);
  expect(statuses(await tool.undo())).toEqual(['left']);
  expect([(await tool.apply(config, { force: true })).ok, store.size]).toEqual([true, 0]);
  await tool.undo();
  expect(Object.fromEntries(store)).toEqual({ a: 'back', b: null });
  store.delete('a');
  await tool.undo();
  expect(store.get('a')).toBe(null);
  await expect(tool.plan(declaring({ a: undefined }))).rejects.toMatchObject({ code: 'config' });
  expect(await setUp({ a: 1 }, { precious: true }).states(config)).toEqual([
    'protected',
    'in-sync',
  ]);
});

test('a drift is accepted only once the config has it, and nothing is written', async () => {
  const { store, tool, states } = setUp();
  await tool.apply(declaring({ a: 1, b: 1 }));
  store.set('a', 2).delete('b');
  const stale = declaring({ a: 1, b: 1 });
  expect(await tool.accept(stale, 'k:a')).toMatchObject({
    ok: false,
    outcomes: [{ status: 'left' }],
  });
  expect(await states(stale)).toEqual(['drift', 'missing']);
  expect(await states(declaring({ a: 3, b: 3 }))).toEqual(['conflict', 'missing']);

  const config = declaring({ a: 2, b: ABSENT, c: 1 });
  for (const identity of ['k:a', 'k:b'])
    expect((await tool.accept(config, identity)).ok).toBe(true);
  expect(await states(declaring({ a: 3, b: 3 }))).toEqual(['pending', 'pending']);
  expect([Object.fromEntries(store), (await tool.history()).length]).toEqual([{ a: 2 }, 1]);
  await expect(tool.accept(config, 'k:d')).rejects.toMatchObject({ code: 'usage' });
});

test('history has what undo can take back, newest first', async () => {
  const { state, tool } = setUp({ a: null });
  expect([await tool.history(), fs.existsSync(state)]).toEqual([[], false]);
  await tool.apply(declaring({ a: 1, b: 2 }));
  await tool.remove(declaring({ a: 1 }), 'k:b');
  const when = expect.stringMatching(/^\d{4}-.+Z$/);
  const first = [
    { identity: 'k:a', before: null, after: 1 },
    { identity: 'k:b', after: 2 },
  ];
  expect(await tool.history()).toEqual([
    { when, changes: [{ identity: 'k:b', before: 2 }] },
    { when, changes: first },
  ]);
  await tool.undo();
  expect(await tool.history()).toEqual([{ when, changes: first }]);
});

/** A provider that notes each call, with the keys of a read joined. */
function batching(start = {}, afterWrite = (_store) => {}) {
  const calls = [];
  const made = setUp(start, {
    read: undefined,
    readMany(keys) {
      calls.push(keys.join(''));
      return keys.map((key) => made.store.get(key));
    },
    write(key, value) {
      calls.push(`write ${key}`);
      afterWrite(made.store.set(key, value));
    },
  });
  return { ...made, calls };
}

test('a plan is one call of readMany, orphans and awaited results included', async () => {
  const { calls, tool, states } = batching();
  await tool.apply(declaring({ a: 1, b: 1, c: 1 }));
  calls.length = 0;
  expect(await states(declaring({ d: 1, a: 1 }))).toEqual([
    'pending',
    'in-sync',
    'orphan',
    'orphan',
  ]);
  await tool.plan(async (declare) => {
    for (const declaration of declaring({ a: 1, b: 1, c: 1 })) await declare(declaration);
  });
  expect(calls).toEqual(['dabc', 'abc']);
});

test('an apply reads together what needs no work, and each key alone before its write', async () => {
  const { calls, tool } = batching({ a: 1, b: 1, d: 1, e: 1 });
  await tool.apply(declaring({ a: 1, b: 1, c: 1, d: 1, e: 1 }));
  expect(calls).toEqual(['abcde', 'ab', 'c', 'write c', 'c', 'de']);
});

test('what an earlier write has changed is read again, and never judged by an older read', async () => {
  const { calls, store, tool } = batching({ b: 1, c: 1, d: 1, e: 1 }, (values) =>
    values.delete(calls.at(-1) === 'write a' ? 'c' : calls.at(-1) === 'write c' && 'e'),
  );
  const report = await tool.apply(declaring({ a: 1, b: 1, c: 1, d: 1, e: 1 }));
  expect(statuses(report)).toEqual(['changed', 'unchanged', 'changed', 'unchanged', 'changed']);
  expect([store.size, calls.join()]).toEqual([
    5,
    'abcde,a,write a,a,bcde,c,write c,c,de,e,write e,e',
  ]);
});

test.each([
  ['too few values', () => [1], 'gave a list of 1 for a list of 2'],
  ['too many', () => [1, 1, 1], 'gave a list of 3 for a list of 2'],
  ['a map', () => new Map(), 'gave no list'],
  ['a rejection', () => Promise.reject(new Error('offline')), 'offline'],
  ['an error for each', (keys) => keys.map(() => new Error('denied')), 'denied'],
])('%s from readMany makes its keys unknown', async (_, readMany, message) => {
  const { store, tool } = setUp({}, { readMany });
  const unknown = { status: 'unknown', problem: expect.stringContaining(message) };
  const report = await tool.apply(declaring({ a: 2, b: 2 }));
  expect([report, store.size]).toMatchObject([{ ok: false, outcomes: [unknown, unknown] }, 0]);
});

test('single reads overlap, sixteen at a time, in a plan and in an apply', async () => {
  const values = Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`key${at}`, at]));
  const waves = [];
  let waiting = [];
  const release = () => {
    waves.push(waiting.length);
    for (const answer of waiting.reverse()) answer();
    waiting = [];
  };
  const read = (key) =>
    new Promise((resolve) => {
      if (waiting.push(() => resolve(store.get(key))) === 1) setImmediate(release);
    });
  const { store, tool } = setUp(values, { read });
  expect((await tool.plan(declaring(values))).converged).toBe(true);
  expect(waves.splice(0)).toEqual([16, 16, 16, 2]);
  await tool.apply(declaring({ ...values, last: 1 }));
  expect(waves).toEqual([16, 16, 16, 3, 16, 16, 16, 2, 1, 1]);
});

test('a forced undo says why it passed over a step', async () => {
  let isBroken = false;
  const { store, tool } = setUp(
    {},
    {
      write(key, value) {
        if (isBroken) throw new Error('read-only');
        store.set(key, value);
      },
    },
  );
  await tool.apply(declaring({ a: 1 }));
  isBroken = true;
  expect((await tool.undo({ force: true })).outcomes).toEqual([
    { identity: 'k:a', status: 'unchanged', problem: 'passed over: read-only' },
  ]);
  expect(await tool.history()).toEqual([]);
});
