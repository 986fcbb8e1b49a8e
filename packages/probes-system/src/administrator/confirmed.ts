import { setTimeout as pause } from 'node:timers/promises';
import { ROOT_SECONDS } from '@niwa/files';
import { NO_RIGHTS } from '@niwa/kind';
import { type Attempt, type Command, lastLines, type Tools } from '@niwa/model';

const POLL_MILLISECONDS = 250;

export const asRoot = (program: string, ...args: string[]): Command => ({
  program,
  args,
  seconds: ROOT_SECONDS,
  asRoot: true,
});

export const asUser = (program: string, ...args: string[]): Command => ({
  program,
  args,
  seconds: 30,
});

export interface Confirmation {
  isDone(): boolean | Promise<boolean>;
  /** How long the change may take to show, once the program has ended well. */
  readonly seconds?: number;
  /** What to do about a refusal, given all that the program has said. */
  remedyFor?(output: string): string | undefined;
}

/**
 * Runs a program whose word is worth little: Apple's exit 0 when they refuse, complain on stdout, and
 * log errors when all is well. Only the setting decides, and what was printed explains a failure.
 */
export async function confirmed(
  { writer, signal }: Tools,
  command: Command,
  { isDone, seconds = 0, remedyFor }: Confirmation,
): Promise<Attempt> {
  const { denied, failure, stdout, stderr } = await writer.run({ ...command, signal });
  if (denied) return { status: 'blocked', problem: NO_RIGHTS };

  const deadline = performance.now() + (failure ? 0 : seconds * 1000);
  while (!(await isDone())) {
    if (performance.now() >= deadline || signal?.aborted) {
      const output = `${stdout}\n${stderr}`;
      const message = failure ?? `${command.program} ended well, but did not change it`;
      const problem = { message, output: lastLines(output), remedy: remedyFor?.(output) };
      // Nothing else hangs on a setting.
      return { status: 'failed', problem, alone: true };
    }
    await pause(POLL_MILLISECONDS);
  }
  return { status: 'tried' };
}
