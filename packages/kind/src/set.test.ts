import { expect, test } from 'vitest';
import * as z from 'zod';
import { setKind } from './set.ts';

const FAILED = { status: 'failed', problem: { message: 'no such thing' } };
const TRIED = { status: 'tried' };

/** A program that does all of a batch or none of it, and has only version 2 of anything. */
function shelf(overrides = {}) {
  const [members, calls] = [new Map(), []];
  const kind = setKind({
    name: 'thing',
    spec: z.object({}),
    needs: { program: 'things', message: 'things is missing' },
    list: async () => members,
    async add(additions) {
      calls.push(additions.map(({ key, version }) => (version ? `${key}@${version}` : key)).join());
      if (additions.some(({ key }) => key === 'bad')) return FAILED;
      for (const { key } of additions) members.set(key, { spec: {}, version: '2' });
      return { ...TRIED, note: 'mind the PATH' };
    },
    async remove(keys) {
      for (const key of keys) members.delete(key);
      return TRIED;
    },
    form: (item) => ({ call: 'thing', args: [], item }),
    ...overrides,
  });
  const apply = async (keys, tools = {}) => {
    const changes = keys.map((key) => ({ key, declared: { spec: {} } }));
    return [...(await kind.write.apply(changes, tools)).values()];
  };
  return { kind, members, calls, apply };
}

test('a batch is one call, a failed one is tried singly unless interrupted, and a note is said once', async () => {
  const { calls, apply } = shelf();
  const noted = { ...TRIED, note: 'mind the PATH' };
  expect(await apply(['a', 'b'])).toEqual([noted, TRIED]);
  expect(await apply(['c', 'bad', 'd'])).toEqual([noted, FAILED, TRIED]);
  expect(await apply(['e', 'bad'], { signal: AbortSignal.abort() })).toEqual([FAILED, FAILED]);
  expect(calls).toEqual(['a,b', 'c,bad,d', 'c', 'bad', 'd', 'e,bad']);
});

test('undo removes what was added, and asks for the version that was removed', async () => {
  const { kind, members, calls } = shelf();
  members.set('new', { spec: {} });
  const effect = kind.write.prepare({ removal: true, actual: { spec: {}, version: '1' } });
  expect(effect).toEqual({ PackageRemoved: { version: '1' } });
  const attempts = await kind.write.reverse(
    [
      // As niwa 0.1 wrote it.
      { key: 'new', step: { effect: 'PackageInstalled' } },
      { key: 'old', step: { effect, made: null } },
    ],
    {},
  );
  expect([[...members.keys()], calls, [...attempts.values()]]).toEqual([
    ['old'],
    ['old@1'],
    [TRIED, { ...TRIED, note: 'as 2, not the 1 that was removed' }],
  ]);
});

test('without its program all is unknown, and pull sees only what was asked for', async () => {
  const missing = shelf({ list: async () => undefined, module: 'dev' }).kind;
  expect([await missing.read.observe([{ key: 'a' }]), await missing.pull.enumerate()]).toEqual([
    [{ status: 'unknown', problem: { message: 'things is missing' }, lacks: 'things' }],
    [],
  ]);
  const { kind, members } = shelf({ module: 'dev' });
  members.set('mine', { spec: {} }).set('shipped', { spec: {}, unasked: true });
  expect(await kind.pull.enumerate()).toEqual([
    { key: 'mine', actual: { spec: {} }, module: 'dev' },
  ]);
});
