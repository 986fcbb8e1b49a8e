import type { Machine, Writer } from '@niwa/model';

/** Most runs are over by then, and start nothing. */
const AFTER_MILLISECONDS = 1000;
const MOST_SECONDS = 24 * 60 * 60;

/** Keeps a Mac from sleeping while `work` goes on. If niwa is killed, caffeinate ends with it. */
export async function keptAwake<T>(
  machine: Machine,
  writer: Writer,
  work: () => Promise<T>,
): Promise<T> {
  if (machine.sandbox || !machine.findProgram('caffeinate')) return work();
  const over = new AbortController();
  const args = ['-i', '-w', String(process.pid)];
  const timer = setTimeout(() => {
    void writer.run({ program: 'caffeinate', args, seconds: MOST_SECONDS, signal: over.signal });
  }, AFTER_MILLISECONDS);
  try {
    return await work();
  } finally {
    clearTimeout(timer);
    over.abort();
  }
}
