import { expect, test } from 'vitest';
import { assess } from './assess.ts';
import { createContext } from './context.ts';

async function eventsOf(readOptions) {
  const events = [];
  const kind = (name, resolve?) => ({
    name,
    read: {
      resolve,
      async observe(lookups) {
        events.push(`observed ${lookups.map(({ key }) => key)}`);
        return lookups.map(() => ({ status: 'absent' }));
      },
    },
  });
  const slow = kind('slow', async (declared) => {
    events.push(`resolving ${declared.key}`);
    await new Promise(setImmediate);
    if (declared.key === 'a') throw new Error('no such thing');
    events.push(`resolved ${declared.key}`);
    return { declared };
  });
  const resources = Object.entries({ a: 'slow', b: 'quick', c: 'slow' }).map(([key, kind]) => ({
    identity: `${kind}:${key}`,
    winner: { kind, key, spec: {} },
  }));
  const context = createContext({}, [slow, kind('quick')]);
  const items = await assess(context, resources, { acknowledged: new Map(), ...readOptions });
  expect(items.map(({ key, state }) => `${key} ${state}`)).toEqual([
    'a unknown',
    'b pending',
    'c pending',
  ]);
  return events.join(', ');
}

test('no kind waits for another to resolve its declarations', async () => {
  expect(await eventsOf({})).toBe('resolving a, resolving c, observed b, resolved c, observed c');
});

test('secrets are read one at a time, and before anything is observed', async () => {
  expect(await eventsOf({ reveal: true })).toMatch(
    /^resolving a, resolving c, resolved c, observed/,
  );
});
