import { runAll } from '@niwa/kind';
import {
  type Actual,
  type Attempt,
  type Lookup,
  lastLines,
  type Machine,
  NiwaError,
  type Observation,
  type Tools,
} from '@niwa/model';
import * as z from 'zod';
import { isFromAppStore } from '../homebrew/apps.ts';

/** Xcode is many gigabytes. */
const INSTALL_SECONDS = 4 * 60 * 60;

export const spec = z.object({ name: z.string().optional() });
export type Spec = z.infer<typeof spec>;

/** What one of mas's listings prints. `otherwise` starts the message of a failure. */
export async function askMas(
  machine: Machine,
  verb: string,
  seconds: number,
  otherwise: string,
): Promise<string> {
  const { failure, stdout, stderr } = await machine.query({
    program: 'mas',
    args: [verb],
    seconds,
  });
  if (!failure) return stdout;
  throw new NiwaError('machine', {
    message: `${otherwise}: ${failure}`,
    output: lastLines(stderr),
    remedy: `See that \`mas ${verb}\` works.`,
  });
}

/** By id, or nothing without mas. */
export async function listApps(machine: Machine): Promise<Map<string, Actual<Spec>> | undefined> {
  if (!machine.findProgram('mas')) return undefined;
  const stdout = await askMas(machine, 'list', 120, "the App Store's apps could not be listed");
  // A row is `497799835  Xcode  (26.4)`, and a name may hold brackets of its own. A TestFlight app
  // has the id 0, by which it cannot be installed, so its row is left out.
  const rows = stdout.matchAll(/^ *([1-9]\d*) +(.*\S) +\(([^()]*)\) *$/gm);
  return new Map(
    Array.from(rows, ([, id = '', name = '', version = '']) => [id, { spec: { name }, version }]),
  );
}

/**
 * mas learns an app's id from Spotlight, and misses one that is not indexed. An app that it has
 * `listed` under another id is indexed: two apps may have one name.
 */
export function unlisted(
  machine: Machine,
  { declared, acknowledged }: Lookup<Spec>,
  listed: ReadonlyMap<string, Actual<Spec>> | undefined,
): Observation<never> {
  const name = (declared ?? acknowledged)?.spec.name;
  const app = `/Applications/${name}.app`;
  const hasNamesake = [...(listed?.values() ?? [])].some(({ spec }) => spec.name === name);
  if (hasNamesake || !isFromAppStore(machine, machine.locate(app))) return { status: 'absent' };
  const problem = {
    message: `${app} is from the App Store, but mas does not list it under this id`,
    remedy: 'Check the id, and that Spotlight indexes /Applications.',
  };
  return { status: 'unknown', problem };
}

/** mas runs as the user, and calls sudo itself. */
export function mas({ writer, signal }: Tools, ...args: string[]): Promise<Attempt> {
  const program = 'mas';
  return runAll(writer, [{ program, args, seconds: INSTALL_SECONDS, mayPrompt: true, signal }]);
}

/**
 * `install` takes only what the account already has; `get` also acquires a free app. On a new Mac
 * both fail until somebody signs in, which must not hold up the rest of a config.
 */
export async function install(tools: Tools, ids: readonly string[]): Promise<Attempt> {
  const first = await mas(tools, 'install', ...ids);
  const attempt =
    first.status === 'tried' || tools.signal?.aborted ? first : await mas(tools, 'get', ...ids);
  if (!('problem' in attempt)) return attempt;
  const remedy =
    'Sign in to the App Store, buy the app if it costs money, and run niwa in a terminal.';
  return { ...attempt, alone: true, problem: { ...attempt.problem, remedy } };
}
