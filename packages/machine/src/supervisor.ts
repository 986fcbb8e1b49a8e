import type { Command } from '@niwa/model';
import { LONGEST_TIMER } from './processes.ts';
import type { Environment } from './programs.ts';

/** The supervisor's status when it has ended its command, as `timeout` has it elsewhere. */
export const OVERRAN = 124;

/**
 * niwa cannot signal root's processes, and macOS has no `timeout`, so Node runs this on root's side.
 * It is text because root is given no file to load. The command keeps the terminal, so its children
 * are found as `runProgram` finds them.
 */
const SCRIPT = `
const { execFileSync, spawn } = require('node:child_process');
const { signals } = require('node:os').constants;
const [milliseconds, variables, program, ...args] = process.argv.slice(1);
const job = 'root-' + process.pid + '-' + Date.now();
const env = { ...process.env, ...JSON.parse(variables), NIWA_JOB: job };
const child = spawn(program, args, { stdio: 'inherit', env });
const signalAll = (name) => {
  const columns = ['axeww', '-o', 'pid=', '-o', 'ppid=', '-o', 'command='];
  const listing = execFileSync('/bin/ps', columns, { encoding: 'utf8', maxBuffer: 2 ** 28 });
  const rows = listing.split('\\n').map((line) => line.trim().split(/ +/));
  const marked = rows.filter((row) => row.includes('NIWA_JOB=' + job));
  const tree = new Set([child.pid, ...marked.map(([pid]) => Number(pid))]);
  for (const parent of tree) for (const [pid, ppid] of rows) if (Number(ppid) === parent) tree.add(Number(pid));
  for (const pid of tree) try { process.kill(pid, name); } catch {}
};
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, signalAll.bind(null, name));
setTimeout(() => { signalAll('SIGKILL'); process.exit(${OVERRAN}); }, Number(milliseconds));
child.on('error', ({ code }) => { console.error(program + ' could not be started (' + code + ')'); process.exit(127); });
child.on('exit', (code, name) => process.exit(code ?? 128 + signals[name]));
`.replace(/\s+/g, ' ');

/**
 * The argv that runs a command and ends it at its deadline. Its own words stay arguments. `variables`
 * are set on root's side, whatever sudo keeps of the environment.
 */
export function supervised({ program, args, seconds }: Command, variables: Environment): string[] {
  const milliseconds = String(Math.min(seconds * 1000, LONGEST_TIMER));
  return [
    process.execPath,
    '-e',
    SCRIPT,
    '--',
    milliseconds,
    JSON.stringify(variables),
    program,
    ...args,
  ];
}
