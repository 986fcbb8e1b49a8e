// The shell in the user's account record. $SHELL only says what it was at the last login.
import { ROOT_SECONDS as seconds } from '@niwa/files';
import { runAll } from '@niwa/kind';
import {
  type Attempt,
  type Machine,
  NiwaError,
  type Step,
  type Tools,
  type Writer,
} from '@niwa/model';
import { asRoot } from '../administrator/confirmed.ts';
import { list, unlist } from './shells-file.ts';

export type Shell = { readonly path: string };

export async function readShell({ query, facts }: Machine): Promise<Shell> {
  const args = ['.', '-read', `/Users/${facts.user()}`, 'UserShell'];
  const { failure, stdout } = await query({ program: 'dscl', args, seconds });
  const path = /^UserShell:\s+(.+)$/m.exec(stdout)?.[1];
  if (path) return { path };
  throw new NiwaError('machine', {
    message: `the login shell could not be read: ${failure ?? 'dscl did not say'}`,
  });
}

/** As root, chsh accepts any path, and the next login would have no shell. */
function unusable(machine: Machine, path: string, remedy: string): Attempt | undefined {
  if (machine.findProgram(path)) return undefined;
  const problem = { message: `${path} is not a program`, remedy };
  return { status: 'failed', problem, untouched: true };
}

function chsh({ facts }: Machine, writer: Writer, path: string): Promise<Attempt> {
  return runAll(writer, [asRoot('chsh', '-s', path, facts.user())]);
}

export async function setShell(machine: Machine, writer: Writer, path: string): Promise<Attempt> {
  const listed =
    unusable(machine, path, 'Declare its formula above this line.') ??
    (await list(machine, writer, path));
  return listed.status === 'tried' ? chsh(machine, writer, path) : listed;
}

/** Even a forced undo does not go back to a shell that is gone: it passes over the step. */
export async function restoreShell(
  machine: Machine,
  { writer, force }: Tools,
  { found, made, effect }: Step<Shell>,
): Promise<Attempt> {
  const path = found?.spec.path ?? '';
  const remedy = 'Install it again, or keep the present shell with `niwa undo --force`.';
  const refusal = unusable(machine, path, remedy);
  if (refusal) return force ? { status: 'needless', note: `${path} is not a program` } : refusal;
  const attempt = await chsh(machine, writer, path);
  return attempt.status === 'tried' && made
    ? unlist(machine, writer, made.spec.path, effect)
    : attempt;
}
