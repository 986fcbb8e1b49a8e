import { setTimeout as pause } from 'node:timers/promises';
import type { Machine } from '@niwa/model';
import { STARTED_BY_NIWA } from './brew.ts';

const POLL_MILLISECONDS = 250;
const PS_SECONDS = 30;
/** An app that brew opens inherits its environment, so only the command line shows brew itself. */
const WRITING_BREW = /\bbrew(\.sh|\.rb)? ((re|un|post)?install|upgrade|(un)?link|ruby) /;

/** The process ids of the brews that a niwa of this user started, and that are changing something. */
async function runningBrews(machine: Machine): Promise<string[]> {
  const args = ['axeww', '-o', 'pid=', '-o', 'command='];
  const { stdout } = await machine.query({ program: 'ps', args, seconds: PS_SECONDS });
  const marks = [` ${STARTED_BY_NIWA}=1 `, ` HOME=${machine.variable('HOME')} `];
  return stdout
    .split('\n')
    .filter((row) => WRITING_BREW.test(row) && marks.every((mark) => `${row} `.includes(mark)))
    .flatMap((row) => /\d+/.exec(row)?.[0] ?? []);
}

/**
 * brew goes on after the niwa that started it is killed, and may yet delete an app as it rolls back.
 * The caller holds the apply lock and is running no brew, so any that niwa started is such a one.
 */
export async function waitForEarlierBrew(machine: Machine): Promise<void> {
  const [pid] = await runningBrews(machine);
  if (pid === undefined) return;
  machine.announce?.(`Waiting for the brew that an earlier run left at work, process ${pid}.`);
  do await pause(POLL_MILLISECONDS);
  while ((await runningBrews(machine)).length > 0);
}
