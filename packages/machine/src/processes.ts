import fs from 'node:fs';
import { type Command, type Completion, systemCode } from '@niwa/model';
import type { Options } from 'execa';

import { OutputSpool } from './output-spool.ts';
import { type Environment, findProgram, whyNotFound } from './programs.ts';

/** Room for the largest property list as XML. A program that prints more is ended. */
const MOST_OUTPUT_BYTES = 96 * 1024 * 1024;

export const LONGEST_TIMER = 2 ** 31 - 1;

const LISTER = 'ps';

/** Whether a password could be asked for. sudo uses the terminal itself, whatever standard input is. */
export function hasTerminal(): boolean {
  try {
    fs.closeSync(fs.openSync('/dev/tty', fs.constants.O_RDONLY | fs.constants.O_NONBLOCK));
    return true;
  } catch {
    return false;
  }
}

/** False when the process is root's, and beyond reach. One that has ended meanwhile is no matter. */
function signal(pid: number, name: NodeJS.Signals): boolean {
  try {
    return process.kill(pid, name);
  } catch (error) {
    return systemCode(error) !== 'EPERM';
  }
}

/** A child that has lost its parent is still known by the `mark` in its environment. */
async function withDescendants(root: number, mark: string, env: Environment): Promise<number[]> {
  const args = ['axeww', '-o', 'pid=', '-o', 'ppid=', '-o', 'command='];
  const { stdout } = await runProgram({ program: LISTER, args, seconds: 5 }, env);
  const rows = stdout.split('\n').map((line) => line.trim().split(/\s+/));
  const tree = new Set([
    root,
    ...rows.flatMap((row) => (row.includes(mark) ? Number(row[0]) : [])),
  ]);
  for (const parent of tree) {
    for (const [pid, ppid] of rows) if (Number(ppid) === parent) tree.add(Number(pid));
  }
  return [...tree].filter((pid) => pid > 1);
}

function streamsOf(
  { foreground, input }: Command,
  spool: number | undefined,
): Pick<Options, 'stdio' | 'stdin' | 'input'> {
  if (foreground) return { stdio: 'inherit' };
  if (spool !== undefined) return { stdio: ['ignore', spool, spool] as Options['stdio'] };
  return input === undefined ? { stdin: 'ignore' } : { input };
}

export function overran({ program, seconds }: Command, survivors: readonly number[] = []): string {
  const outcome =
    survivors.length === 0
      ? 'was ended'
      : `could not be ended: \`sudo kill ${survivors.join(' ')}\` stops what still runs as root`;
  return `${program} did not finish within ${seconds} s and ${outcome}`;
}

/**
 * Runs a program to its end or its deadline. Most get a process group of their own, which one
 * signal reaches. That would cost a prompting program the terminal, if there is one, so its tree is
 * walked instead. `endAsRoot` is handed those that niwa may not end, and says whether it has.
 */
export async function runProgram(
  command: Command,
  env: Environment,
  endAsRoot?: (pids: readonly number[]) => Promise<boolean>,
): Promise<Completion> {
  const { program, seconds } = command;
  const keepsTerminal = command.foreground || (command.mayPrompt && hasTerminal());
  const variables = { ...env, ...command.env };
  const file = findProgram(program, variables);
  if (!file) return { stdout: '', stderr: '', failure: whyNotFound(program, variables) };

  const wasAborted = command.signal?.aborted;
  const { execa } = await import('execa');
  const spool = command.onOutput && new OutputSpool(command.onOutput);
  const job = `${process.pid}-${process.hrtime.bigint()}`;
  const child = execa(file, command.args, {
    env: { ...variables, ...(keepsTerminal && { NIWA_JOB: job }) },
    extendEnv: false,
    cwd: command.folder,
    detached: !keepsTerminal,
    // execa's own clean-up would take over the signals that a run needs in order to stop well.
    cleanup: false,
    reject: false,
    stripFinalNewline: false,
    maxBuffer: MOST_OUTPUT_BYTES,
    encoding: command.binary ? 'latin1' : 'utf8',
    ...streamsOf(command, spool?.descriptor),
  });

  const group = keepsTerminal || child.pid === undefined ? [] : [-child.pid];
  const tree = async (): Promise<number[]> =>
    child.pid === undefined || program === LISTER
      ? []
      : withDescendants(child.pid, `NIWA_JOB=${job}`, env);
  const interrupt = async (): Promise<void> => {
    for (const pid of keepsTerminal ? await tree() : group) signal(pid, 'SIGINT');
  };
  command.signal?.addEventListener('abort', interrupt);
  // It may have come while execa was loading.
  if (command.signal?.aborted && !wasAborted) void interrupt();

  let deadline: NodeJS.Timeout | undefined;
  const late = await new Promise<boolean>((resolve) => {
    deadline = setTimeout(resolve, Math.min(seconds * 1000, LONGEST_TIMER), true);
    const ended = (): void => resolve(false);
    child.then(ended, ended);
  });
  clearTimeout(deadline);
  command.signal?.removeEventListener('abort', interrupt);

  let survivors: number[] = [];
  if (late) {
    // A group's signal succeeds if it reaches anyone, so only the tree shows who is left.
    const pids = await tree();
    for (const pid of group) signal(pid, 'SIGKILL');
    survivors = pids.filter((pid) => !signal(pid, 'SIGKILL'));
    if (survivors.length > 0 && (await endAsRoot?.(survivors))) survivors = [];
    // A child that escaped could hold these open for ever.
    child.stdout?.destroy();
    child.stderr?.destroy();
    if (survivors.some((pid) => pid === child.pid)) {
      child.unref();
      spool?.close();
      return { stdout: '', stderr: '', failure: overran(command, survivors) };
    }
  }

  const result = await child;
  spool?.close();
  const code = result.exitCode;
  const [stdout, stderr] = [String(result.stdout ?? ''), String(result.stderr ?? '')];
  const failed = (how: string): Completion => ({ stdout, stderr, failure: `${program} ${how}` });
  if (late) return { stdout, stderr, failure: overran(command, survivors) };
  if (result.isMaxBuffer) return failed('printed without end and was stopped');
  if (result.signal) return failed(`was ended by ${result.signal}`);
  if (code === undefined) return failed(`could not be started (${result.code})`);
  return code === 0 ? { code, stdout, stderr } : { code, ...failed(`exited with status ${code}`) };
}
