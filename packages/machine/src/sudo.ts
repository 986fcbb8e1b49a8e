import type { Writer } from '@niwa/model';
import { type Environment, runProgram } from './processes.ts';

/** Long enough for someone to come back to the keyboard. */
const PASSWORD_SECONDS = 5 * 60;

/** niwa stays the user, and hands single commands to sudo. */
export function privilegedRunner(env: Environment): Pick<Writer, 'run' | 'elevate'> {
  const isRoot = process.getuid?.() === 0;
  let refused = false;
  // sudo remembers a password for one terminal, so these must keep it.
  const sudo = async (...args: string[]): Promise<boolean> =>
    !(await runProgram({ program: 'sudo', args, seconds: PASSWORD_SECONDS, mayPrompt: true }, env))
      .failure;

  // brew makes sudo forget, so the rights are checked before each use. A refusal is not asked twice.
  const elevate = async (): Promise<boolean> => {
    if (isRoot || (await sudo('-n', '-v'))) return true;
    refused ||= !(process.stdin.isTTY && (await sudo('-v')));
    return !refused;
  };

  return {
    elevate,
    async run(command) {
      if (!command.asRoot || isRoot) return runProgram(command, env);
      if (!(await elevate()))
        return { stdout: '', stderr: '', failure: 'sudo did not grant the rights', denied: true };
      const args = ['-n', command.program, ...command.args];
      return runProgram({ ...command, program: 'sudo', args, mayPrompt: true }, env);
    },
  };
}
