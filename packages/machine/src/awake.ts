import { runProgram } from './processes.ts';
import { type Environment, findProgram } from './programs.ts';

/** Most runs are over by then, and start nothing. */
const AFTER_MILLISECONDS = 1000;
const MOST_SECONDS = 24 * 60 * 60;

/** If niwa is killed, caffeinate ends with it. */
export function keepAwake(env: Environment): () => void {
  const over = new AbortController();
  const args = ['-i', '-w', String(process.pid)];
  const timer = setTimeout(() => {
    if (findProgram('caffeinate', env))
      void runProgram(
        { program: 'caffeinate', args, seconds: MOST_SECONDS, signal: over.signal },
        env,
      );
  }, AFTER_MILLISECONDS);
  return () => {
    clearTimeout(timer);
    over.abort();
  };
}
