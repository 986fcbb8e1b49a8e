// What a config's own kind is handed, to run commands with.
import { asList, isTable, NO_RIGHTS, type Reply, refuse, type ScriptValue } from '@niwa/kind';
import {
  type Attempt,
  type Completion,
  lastLines,
  type Machine,
  NiwaError,
  type Observation,
  problemOf,
  type Tools,
} from '@niwa/model';
import * as z from 'zod';
import { commandLine, commandOf, type Invocation, USUAL_SECONDS } from '../shell/command.ts';
import { shellOf } from '../shell/shell.ts';

const text = z.string().regex(/^[^\0]*$/);
const word = z.union([text, z.number().transform(String)]);
const invocation = z.union([text, z.preprocess(asList, z.tuple([text.min(1)], word))]);

function handle(exec: (command: Invocation) => Promise<Completion>): Reply {
  // Called as `act.exec(…)` or as `act:exec(…)`, the command comes last.
  const native = async (...args: ScriptValue[]): Promise<Reply> => {
    const { data: command } = invocation.safeParse(args.at(-1));
    if (command === undefined) {
      refuse({
        message: 'exec takes a command, or a list of a program and its arguments',
        remedy: 'Each item is a number or a string with no NUL. Use tostring on anything else.',
        mark: 'exec',
      });
    }
    const { stdout, code = 1 } = await exec(command);
    return { table: { stdout, code } };
  };
  return { table: { exec: { native } } };
}

/** Whether a function has returned all of what `exec` gave it, which is never what was meant. */
export function isAnswerOfExec(value: ScriptValue): boolean {
  return isTable(value) && Object.keys(value).join() === 'code,stdout';
}

/** What is observed where the config's commands must not run: in a sandbox, and for the watcher. */
export function barred(
  { sandbox, unattended }: Machine,
  what: string,
): Observation<never> | undefined {
  const message = `its ${what} is a command of the config's, which does not run here`;
  return sandbox || unattended ? { status: 'skipped', problem: { message } } : undefined;
}

/** A command that gave no status, and so says nothing of the machine. */
class NoAnswer extends NiwaError {
  lacks?: string;
}

/** One that cannot be read for want of a program is `pending`, if an earlier step brings that. */
export function unreadable(error: unknown): Observation<never> {
  const lacks = error instanceof NoAnswer ? error.lacks : undefined;
  return { status: 'unknown', problem: problemOf(error), lacks };
}

/** What commands have said, so that each runs once for many resources. */
export type Answers = Map<string, Completion>;

/** A handle for looking at the machine, where any status will do. */
export function looking(machine: Machine, answers?: Answers): Reply {
  return handle(async (command) => {
    const line = commandLine(command);
    const id = JSON.stringify(command);
    const completion = answers?.get(id) ?? (await machine.query(commandOf(command, USUAL_SECONDS)));
    answers?.set(id, completion);
    if (completion.code !== undefined) return completion;
    const error = new NoAnswer('machine', {
      message: `it could not be read with \`${line}\`: ${completion.failure}`,
    });
    if (typeof command !== 'string' && !machine.findProgram(command[0])) error.lacks = command[0];
    throw error;
  });
}

/** Gives `work` a handle for changing the machine. A command that fails fails it, even under `pcall`. */
export async function acting(
  machine: Machine,
  privileged: boolean | undefined,
  tools: Tools,
  work: (act: Reply) => Promise<unknown>,
): Promise<Attempt> {
  if (privileged && !(await tools.writer.elevate()))
    return { status: 'blocked', problem: NO_RIGHTS, untouched: true };
  const shell = shellOf(machine);
  let failed: NiwaError | undefined;
  await work(
    handle(async (command) => {
      const how = { seconds: USUAL_SECONDS, privileged, capture: true };
      const completion = await shell.run(command, how, tools);
      if (!completion.failure) return completion;
      failed = new NiwaError('machine', {
        message: `\`${commandLine(command)}\`: ${completion.failure}`,
        output: lastLines(completion.stdout + completion.stderr),
        remedy: shell.whereOutputIs,
      });
      throw failed;
    }),
  );
  if (failed) throw failed;
  return { status: 'tried' };
}
