import type { Command, Completion, Writer } from '@niwa/model';
import { hasTerminal, overran, runProgram } from './processes.ts';
import { type Environment, systemPath } from './programs.ts';
import { OVERRAN, supervised } from './supervisor.ts';

/** Long enough for someone to come back to the keyboard. */
const PASSWORD_SECONDS = 5 * 60;
/** For sudo and the supervisor to start and to clear up, so that root's deadline comes first. */
const GRACE_SECONDS = 15;
/** Well within the five minutes for which sudo remembers a password. */
const RENEW_MILLISECONDS = 60_000;

/** niwa stays the user, and hands single commands to sudo. */
export function privilegedRunner(
  env: Environment,
  unprivileged = false,
): Pick<Writer, 'run' | 'elevate'> {
  const isRoot = process.getuid?.() === 0;
  let granted = false;
  let refused = false;
  let renewed = 0;
  // sudo remembers a password for one terminal, so these must keep it.
  const sudo = async (...args: string[]): Promise<boolean> =>
    !(await runProgram({ program: 'sudo', args, seconds: PASSWORD_SECONDS, mayPrompt: true }, env))
      .failure;

  // brew makes sudo forget, so the rights are checked before each use. A refusal is not asked twice.
  const elevate = async (): Promise<boolean> => {
    if (unprivileged) return isRoot;
    // `-v` wants a password if any of a user's rules does, even when a later one says NOPASSWD.
    if (isRoot || (await sudo('-n', '-v')) || (await sudo('-n', '/usr/bin/true'))) granted = true;
    else {
      refused ||= !(hasTerminal() && (await sudo('-v')));
      granted = !refused;
    }
    renewed = Date.now();
    return granted;
  };

  /** Keeps a password in force across a long install, so that it is asked for once. */
  const renew = (): void => {
    if (!granted || isRoot || Date.now() - renewed < RENEW_MILLISECONDS) return;
    renewed = Date.now();
    void sudo('-n', '-v');
  };

  /** For what a command started through a sudo of its own. */
  const endAsRoot = async (pids: readonly number[]): Promise<boolean> =>
    granted && sudo('-n', '/bin/kill', '-KILL', ...pids.map(String));

  const runAsRoot = async (command: Command): Promise<Completion> => {
    const variables = command.keepsPath ? {} : { PATH: systemPath(env) };
    if (isRoot) return runProgram({ ...command, env: { ...command.env, ...variables } }, env);
    const args = ['-n', ...supervised(command, variables)];
    const seconds = command.seconds + GRACE_SECONDS;
    const started = performance.now();
    const { code, failure, ...printed } = await runProgram(
      { ...command, program: 'sudo', args, seconds, mayPrompt: true },
      env,
      endAsRoot,
    );
    if (code === OVERRAN && performance.now() - started >= command.seconds * 1000)
      return { ...printed, failure: overran(command) };
    return {
      ...printed,
      code,
      failure: code ? `${command.program} exited with status ${code}` : failure,
    };
  };

  return {
    elevate,
    async run(command) {
      const { asRoot } = command;
      if (asRoot && !(await elevate()))
        return { stdout: '', stderr: '', failure: 'sudo did not grant the rights', denied: true };
      renew();
      const timer = setInterval(renew, RENEW_MILLISECONDS);
      const running = asRoot ? runAsRoot(command) : runProgram(command, env, endAsRoot);
      return running.finally(() => clearInterval(timer));
    },
  };
}
