// Runs niwa's verbs inside the test's own process, so that a test can stand at the ports.
import { problemOf } from '@niwa/model';
import { vi } from 'vitest';
import { ports } from './ports.ts';

vi.mock('@niwa/machine', async (load) => (await import('./ports.ts')).wired(await load()));
vi.mock('@niwa/config-edit', async (load) => {
  const [real, { drafts }] = [await load(), await import('./ports.ts')];
  const draftEdit = (...args) => {
    drafts.count++;
    return real.draftEdit(...args).finally(drafts.after);
  };
  return { ...real, draftEdit };
});
vi.mock('../../apps/cli/src/interruption.ts', () => ({
  Interruption: class {
    signal = new AbortController().signal;
    arm() {}
  },
}));

const VERBS = import.meta.glob('../../apps/cli/src/commands/*.ts');
const textOf = (line) =>
  [line]
    .flat()
    .map((span) => span.text ?? span)
    .join('');

/** `wrap` is given the writer, and returns the one that the verb will use. */
export async function niwa(world, verb, flags = {}, wrap = (writer) => writer) {
  const { run } = await VERBS[`../../apps/cli/src/commands/${verb}.ts`]();
  const outcome = { code: 1, output: '', json: undefined, error: undefined };
  const print = (lines) => {
    outcome.output += lines.map((line) => `${textOf(line)}\n`).join('');
  };
  const json = (report) => {
    outcome.json = report;
  };
  Object.assign(ports, { env: world.env, wrap });
  try {
    outcome.code = await run(
      { config: world.repo, ...flags },
      { print, warn: print, json, status() {} },
    );
  } catch (error) {
    // Any other exception would reach a person as "a bug of its own".
    if (error.name !== 'NiwaError' && !error.syscall) throw error;
    outcome.output += problemOf(error).message;
    outcome.error = error;
  }
  return outcome;
}
