import { expect, test } from 'vitest';
import { ScriptClock } from './clock.ts';

test('time without a processor is not counted, and work is', () => {
  const clock = new ScriptClock(300);
  const hasExpired = () => Array.from({ length: 1000 }, () => clock.expired()).includes(true);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);
  expect(hasExpired()).toBe(false);
  const expiresInTime = Array.from({ length: 1e6 }).some(hasExpired);
  expect(expiresInTime).toBe(true);
});

test('no time is lost to the reading of it', () => {
  let milliseconds = 0;
  const read = () => ++milliseconds;
  const clock = new ScriptClock(1000, { wall: read, processor: read });
  while (!clock.expired());
  expect(milliseconds).toBeGreaterThan(1000);
  expect(milliseconds).toBeLessThan(1010);
});
