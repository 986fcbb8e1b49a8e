import fs from 'node:fs';
import path from 'node:path';
import type { Command, Completion } from '@niwa/model';
import type { Options } from 'execa';

export type Environment = Readonly<Record<string, string | undefined>>;

/** Room for the largest property list as XML. A program that prints more is ended. */
const MOST_OUTPUT_BYTES = 96 * 1024 * 1024;

const LONGEST_TIMER = 2 ** 31 - 1;

function isExecutable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

export function findProgram(name: string, env: Environment): string | undefined {
  const candidates = name.includes('/')
    ? [name]
    : (env.PATH ?? '')
        .split(':')
        .filter((folder) => folder !== '')
        .map((folder) => path.resolve(folder, name));
  return candidates.find(isExecutable);
}

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It ended in the meantime, or it is root's and beyond our reach.
  }
}

/** A child that has lost its parent is still known by the `mark` in its environment. */
async function withDescendants(root: number, mark: string, env: Environment): Promise<number[]> {
  const args = ['axeww', '-o', 'pid=', '-o', 'ppid=', '-o', 'command='];
  const { stdout } = await runProgram({ program: 'ps', args, seconds: 5 }, env);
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
  log: number | undefined,
): Pick<Options, 'stdio' | 'stdin' | 'input'> {
  if (foreground) return { stdio: 'inherit' };
  // With no pipe to hold open, a daemon that the program starts does not keep niwa waiting.
  if (log !== undefined) return { stdio: ['ignore', log, log] as Options['stdio'] };
  return input === undefined ? { stdin: 'ignore' } : { input };
}

/**
 * Runs a program to its end or its deadline. Most get a process group of their own, which one
 * signal ends. That would cost a prompting program the terminal, if there is one, so its tree is walked instead.
 */
export async function runProgram(command: Command, env: Environment): Promise<Completion> {
  const { program, seconds } = command;
  const mayPrompt = command.foreground || (command.mayPrompt && process.stdin.isTTY);
  const file = findProgram(program, { ...env, ...command.env });
  if (!file) return { stdout: '', stderr: '', failure: `${program} is not on PATH` };

  const { execa } = await import('execa');
  const log = command.logTo === undefined ? undefined : fs.openSync(command.logTo, 'a', 0o600);
  const job = `${process.pid}-${process.hrtime.bigint()}`;
  const child = execa(file, command.args, {
    env: { ...env, ...command.env, ...(mayPrompt && { NIWA_JOB: job }) },
    extendEnv: false,
    cwd: command.folder,
    detached: !mayPrompt,
    // execa's own clean-up would take over the signals that a run needs in order to stop well.
    cleanup: false,
    reject: false,
    stripFinalNewline: false,
    maxBuffer: MOST_OUTPUT_BYTES,
    encoding: command.binary ? 'latin1' : 'utf8',
    ...streamsOf(command, log),
  });

  if (log !== undefined) fs.closeSync(log);

  const signalAll = async (name: NodeJS.Signals): Promise<void> => {
    if (child.pid === undefined) return;
    const pids = mayPrompt
      ? await withDescendants(child.pid, `NIWA_JOB=${job}`, env)
      : [-child.pid];
    for (const pid of pids) signal(pid, name);
  };
  let late = false;
  const deadline = setTimeout(
    async () => {
      late = true;
      await signalAll('SIGKILL');
      // A child that escaped could hold these open for ever.
      child.stdout?.destroy();
      child.stderr?.destroy();
    },
    Math.min(seconds * 1000, LONGEST_TIMER),
  );
  const interrupt = (): Promise<void> => signalAll('SIGINT');
  command.signal?.addEventListener('abort', interrupt);

  const result = await child;
  clearTimeout(deadline);
  command.signal?.removeEventListener('abort', interrupt);

  const code = result.exitCode;
  const [stdout, stderr] = [String(result.stdout ?? ''), String(result.stderr ?? '')];
  const failed = (how: string): Completion => ({ stdout, stderr, failure: `${program} ${how}` });
  if (late) return failed(`did not finish within ${seconds} s and was ended`);
  if (result.isMaxBuffer) return failed('printed without end and was stopped');
  if (result.signal) return failed(`was ended by ${result.signal}`);
  if (code === undefined) return failed(`could not be started (${result.code})`);
  return code === 0 ? { code, stdout, stderr } : { code, ...failed(`exited with status ${code}`) };
}
