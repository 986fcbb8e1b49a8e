import { cpuUsage, uptime } from 'node:process';
import { afterEach, expect, test, vi } from 'vitest';
import { ScriptClock } from './clock.ts';

vi.mock('node:process', async (original) => {
  const real = await original();
  return { cpuUsage: vi.fn(real.cpuUsage), uptime: vi.fn(real.uptime) };
});
afterEach(() => vi.resetAllMocks());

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
  vi.mocked(uptime).mockImplementation(() => ++milliseconds / 1000);
  vi.mocked(cpuUsage).mockImplementation(() => ({ user: ++milliseconds * 1000, system: 0 }));
  const clock = new ScriptClock(1000);
  while (!clock.expired());
  expect(milliseconds).toBeGreaterThan(1000);
  expect(milliseconds).toBeLessThan(1010);
});
