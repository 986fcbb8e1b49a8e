import {
  type Attempt,
  type Command,
  lastLines,
  type Machine,
  NiwaError,
  type Problem,
  problemOf,
  type Writer,
} from '@niwa/model';

/** Attempts each piece of work in order. After a failure, the rest are left untried. */
export async function inTurn<T>(
  work: readonly T[],
  attempt: (each: T) => Attempt | Promise<Attempt>,
): Promise<Map<T, Attempt>> {
  const attempts = new Map<T, Attempt>(work.map((each) => [each, { status: 'untried' }]));
  for (const each of work) {
    try {
      attempts.set(each, await attempt(each));
    } catch (error) {
      attempts.set(each, { status: 'failed', problem: problemOf(error) });
    }
    const last = attempts.get(each);
    if (last?.status === 'failed' && !last.alone) break;
  }
  return attempts;
}

export const NO_RIGHTS: Problem = {
  message: "it needs an administrator's rights, and sudo did not grant them",
  remedy: 'Run niwa in a terminal, where sudo can ask, or pass over it with --no-privileged.',
};

/** Runs commands in order until one fails. Lacking the rights for one does not stop the run. */
export async function runAll(writer: Writer, commands: readonly Command[]): Promise<Attempt> {
  for (const command of commands) {
    const { denied, failure, stderr } = await writer.run(command);
    if (denied) return { status: 'blocked', problem: NO_RIGHTS };
    if (failure)
      return { status: 'failed', problem: { message: failure, output: lastLines(stderr) } };
  }
  return { status: 'tried' };
}

/** What a program that only reports has printed. If it fails, this throws with its last lines. */
export async function outputOf({ query }: Machine, command: Command): Promise<string> {
  const { failure, stdout, stderr } = await query(command);
  if (!failure) return stdout;
  throw new NiwaError('machine', {
    message: `it could not be read: ${failure}`,
    output: lastLines(stderr),
  });
}
