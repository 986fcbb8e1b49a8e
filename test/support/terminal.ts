import { stripVTControlCharacters } from 'node:util';
import { spawn } from '@lydell/node-pty';
import { onTestFinished, vi } from 'vitest';
import type { World } from './world.ts';

export const CTRL_C = '\x03';
export const CTRL_D = '\x04';

/** Runs niwa on a real pseudo-terminal. */
export function onTerminal(world: World, ...args) {
  return inTerminal(world, process.execPath, world.argv(...args));
}

/** The same, for any program. */
export function inTerminal(world: World, program, args) {
  const env = { TERM: 'xterm-256color', ...world.env };
  const child = spawn(program, args, {
    ...world.user,
    cwd: world.folder,
    env,
    cols: 120,
    rows: 50,
  });
  let raw = '';
  let seen = 0;
  let running = true;
  child.onData((data) => {
    raw += data;
  });
  const ended = new Promise<{ code: number; signal?: number }>((resolve) =>
    child.onExit(({ exitCode, signal }) => {
      running = false;
      resolve({ code: exitCode, signal });
    }),
  );
  onTestFinished(() => {
    if (running) child.kill('SIGKILL');
  });
  const screen = () => stripVTControlCharacters(raw).replaceAll('\r\n', '\n');

  return {
    ended,
    screen,
    raw: () => raw,
    /** Waits for text that has not been waited for yet, and then types. */
    async answer(prompt, keys) {
      await vi.waitFor(
        () => {
          const at = screen().indexOf(prompt, seen);
          if (at < 0) throw new Error(`"${prompt}" never appeared in:\n${screen()}`);
          seen = at + prompt.length;
        },
        { timeout: 30_000, interval: 10 },
      );
      child.write(keys);
    },
  };
}
