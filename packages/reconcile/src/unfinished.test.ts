import fs from 'node:fs';
import os from 'node:os';
import { host, filesOnly as writer } from '@niwa/machine';
import { observed } from '@niwa/model';
import { expect, onTestFinished, test } from 'vitest';
import { apply } from './apply.ts';
import { createContext } from './context.ts';
import { plan } from './plan.ts';
import { transact } from './transaction.ts';
import { undo } from './undo.ts';
import { upgrade } from './upgrade.ts';
import { offers } from './upgrade-offers.ts';

/** A package manager whose packages read as whole from the moment that it starts on them. */
function setUp() {
  const folder = fs.mkdtempSync(`${os.tmpdir()}/niwa-test-`);
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const [state, atKill] = [`${folder}/state`, `${folder}/at-kill`];
  const versions = new Map();
  const calls = [];
  const install = (name, version, unfinished?) => {
    calls.push(`${unfinished ? 'reinstall' : 'install'} ${name}`);
    versions.set(name, version);
    fs.rmSync(atKill, { recursive: true, force: true });
    fs.cpSync(state, atKill, { recursive: true });
  };
  const each = (act) => async (work) => void work.forEach(act);
  const kind = {
    name: 'pkg',
    spec: { safeParse: (data) => ({ success: true, data }) },
    read: {
      observe: async (lookups) =>
        lookups.map(({ key }) => observed(versions.has(key) ? { spec: {} } : undefined)),
    },
    write: {
      nonAtomic: true,
      apply: each(({ key, unfinished }) => install(key, versions.get(key) ?? '1', unfinished)),
      remove: each(({ key }) => versions.delete(key)),
      reverse: each(({ key, step, unfinished }) =>
        step.found ? install(key, '1', unfinished) : versions.delete(key),
      ),
    },
    upgrade: {
      installed: async () => new Map([...versions].map(([name, version]) => [name, { version }])),
      newer: async () => new Map(versions.get('a') === '1' ? [['a', { to: '2' }]] : []),
      apply: each(({ name }) => install(name, '2')),
      wayBack: 'there is none',
    },
  };
  const context = createContext({ ...host, paths: { state } }, [kind]);
  const config = (run) => {
    for (const key of ['a', 'b']) run.declare({ kind: 'pkg', key, spec: {} });
  };
  return {
    context,
    config,
    calls,
    versions,
    /** Leaves the state folder as a kill during the latest install would have. */
    kill() {
      fs.rmSync(state, { recursive: true });
      fs.renameSync(atKill, state);
      calls.length = 0;
    },
    states: async () => (await plan(context, config)).items.map(({ state }) => state),
  };
}

test('installs that were killed are done again, and one undo takes back both runs', async () => {
  const { context, config, calls, versions, kill, states } = setUp();
  await apply(context, config, writer);
  kill();
  expect(await states()).toEqual(['pending', 'pending']);
  await apply(context, config, writer);
  expect([calls, await states()]).toEqual([
    ['reinstall a', 'reinstall b'],
    ['in-sync', 'in-sync'],
  ]);
  await undo(context, writer);
  expect(versions.size).toBe(0);
});

test('a killed upgrade leaves its package pending, and not the others that it watched', async () => {
  const { context, config, kill, states } = setUp();
  await apply(context, config, writer);
  await upgrade(context, writer, await offers(context, config, {}));
  kill();
  expect(await states()).toEqual(['pending', 'in-sync']);
  const { standings } = await offers(context, config, {});
  expect(standings.map(({ status }) => status)).toEqual(['unknown', 'current']);
});

test('an undo that was killed while it brought a package back installs it again', async () => {
  const { context, config, calls, kill, states } = setUp();
  await apply(context, config, writer);
  await transact(context, writer, {}, (run) => run.remove([{ identity: 'pkg:a' }]));
  await undo(context, writer);
  kill();
  expect(await states()).toEqual(['pending', 'in-sync']);
  await undo(context, writer);
  expect([calls, await states()]).toEqual([['reinstall a'], ['in-sync', 'in-sync']]);
});
