import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runProgram } from './processes.ts';

const env = { PATH: '/usr/bin:/bin' };
const shell = (script, options = {}) =>
  runProgram({ program: 'sh', args: ['-c', script], seconds: 60, ...options }, env);

test.each([false, true])('a deadline ends the children too (mayPrompt: %s)', async (mayPrompt) => {
  // A program keeps the terminal only when there is one.
  const { openSync } = fs;
  const opening = vi
    .spyOn(fs, 'openSync')
    .mockImplementation((file, ...how) =>
      openSync(file === '/dev/tty' ? '/dev/null' : file, ...how),
    );
  onTestFinished(() => opening.mockRestore());
  const { stdout, failure } = await shell('sleep 100 & echo $!; wait', { seconds: 1, mayPrompt });
  expect(failure).toBe('sh did not finish within 1 s and was ended');
  expect(stdout).toMatch(/^\d+\n$/);
  // Where nothing reaps orphans, a dead child stays listed as a zombie.
  const state = () =>
    spawnSync('ps', ['-o', 'stat=', '-p', stdout.trim()], { env, encoding: 'utf8' }).stdout;
  await vi.waitFor(() => expect(state()).toMatch(/^\s*(Z.*)?\s*$/), { timeout: 10_000 });
});

test('arguments stay text, and each way of ending is told apart', async () => {
  const echo = await runProgram(
    { program: 'printf', args: ['%s', '$HOME; `x`'], seconds: 60 },
    env,
  );
  expect(echo).toEqual({ code: 0, stdout: '$HOME; `x`', stderr: '' });
  expect(await shell('cat; exit 3', { input: 'in' })).toMatchObject({ code: 3, stdout: 'in' });
  expect((await shell('kill -9 $$')).failure).toBe('sh was ended by SIGKILL');
  expect((await runProgram({ program: 'no-such', args: [], seconds: 1 }, env)).failure).toBe(
    'no-such is not on PATH',
  );
});

test("what is root's and outlives the deadline is not said to be ended, nor waited for", async () => {
  const refusing = vi.spyOn(process, 'kill').mockImplementation(() => {
    throw Object.assign(new Error('kill EPERM'), { code: 'EPERM', errno: -1, syscall: 'kill' });
  });
  let survivors = [];
  onTestFinished(() => {
    refusing.mockRestore();
    for (const pid of survivors) process.kill(pid, 'SIGKILL');
  });
  const { failure } = await runProgram(
    { program: 'sleep', args: ['100'], seconds: 0.1 },
    env,
    async (pids) => {
      survivors = pids;
      return false;
    },
  );
  expect(failure).toMatch(`could not be ended: \`sudo kill ${survivors[0]}\``);
});
