// Runs niwa's verbs inside the test's own process, so that a test can stand at the ports.
import { loadBundle } from './bundle/build.ts';

export const bundle = await loadBundle();
const { loadVerb, ports, problemOf } = bundle;

const textOf = (line) =>
  [line]
    .flat()
    .map((span) => span.text ?? span)
    .join('');

/** `wrap` is given the writer, and returns the one that the verb will use. */
export async function niwa(world, verb, flags = {}, wrap = (writer) => writer) {
  const { run } = await loadVerb(verb);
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
