import { setTimeout as pause } from 'node:timers/promises';
import { ROOT_SECONDS } from '@niwa/files';
import { NO_RIGHTS } from '@niwa/kind';
import { type Attempt, type Command, lastLines, type Tools } from '@niwa/model';

/** The wait between looks doubles from the first to the longest, as a look may start a process. */
const FIRST_PAUSE_MILLISECONDS = 250;
const LONGEST_PAUSE_MILLISECONDS = 2000;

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
  /** Hears that those seconds have passed in vain. */
  onTimeout?(): void;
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
  { isDone, seconds = 0, onTimeout, remedyFor }: Confirmation,
): Promise<Attempt> {
  const { denied, failure, stdout, stderr } = await writer.run({ ...command, signal });
  if (denied) return { status: 'blocked', problem: NO_RIGHTS };

  const deadline = performance.now() + (failure ? 0 : seconds * 1000);
  for (let wait = FIRST_PAUSE_MILLISECONDS; !(await isDone()); wait *= 2) {
    if (performance.now() >= deadline || signal?.aborted) {
      if (!failure) onTimeout?.();
      const output = `${stdout}\n${stderr}`;
      const message = failure ?? `${command.program} ended well, but did not change it`;
      const problem = { message, output: lastLines(output), remedy: remedyFor?.(output) };
      // Nothing else hangs on a setting.
      return { status: 'failed', problem, alone: true };
    }
    await pause(Math.min(wait, LONGEST_PAUSE_MILLISECONDS));
  }
  return { status: 'tried' };
}
