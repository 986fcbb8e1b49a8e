import { secondsOf } from '@niwa/kind';
import { type Claim, type Dict, isDict, type Machine, type Value } from '@niwa/model';
import { type Job, spec } from './call.ts';
import { expanded } from './manager.ts';

function renamed(table: object, first: (letter: string) => string): Dict {
  return Object.fromEntries(
    Object.entries(table).map(([name, value]) => [name.replace(/^./, first), value]),
  );
}

/**
 * The plist that a service's claim comes to, or nothing for a claim that is only of some bytes. The
 * claim's context is its PATH. One without is from niwa 0.1, which also left a missing minute out.
 */
export function agentPlist(machine: Machine, label: string, claim: Claim<Job>): Dict | undefined {
  const { program, env, directory, interval, calendar, keepalive, at_login, logs } = expanded(
    machine,
    claim,
  );
  if (!program) return undefined;
  return {
    Label: label,
    ProgramArguments: program,
    ...(env && { EnvironmentVariables: env }),
    ...(directory && { WorkingDirectory: directory }),
    ...(interval && { StartInterval: Math.floor(secondsOf(interval)) }),
    // To launchd a missing minute means every minute.
    ...(calendar && {
      StartCalendarInterval: {
        ...(claim.context && { Minute: 0 }),
        ...renamed(calendar, (letter) => letter.toUpperCase()),
      },
    }),
    ...(keepalive && { KeepAlive: true }),
    ...(at_login && { RunAtLoad: true }),
    ...(logs && { StandardOutPath: `${logs}/out.log`, StandardErrorPath: `${logs}/err.log` }),
  };
}

export function jobInPlist(plist: Value | undefined): Job {
  if (!isDict(plist)) return {};
  const { StartInterval: seconds, StartCalendarInterval: times, StandardOutPath: log } = plist;
  const job = spec.safeParse({
    program: plist.ProgramArguments,
    interval: seconds && `${seconds}s`,
    calendar: isDict(times) ? renamed(times, (letter) => letter.toLowerCase()) : undefined,
    keepalive: plist.KeepAlive,
    at_login: plist.RunAtLoad,
    env: plist.EnvironmentVariables,
    directory: plist.WorkingDirectory,
    logs: log && String(log).replace(/\/out\.log$/, ''),
  });
  return job.data ?? {};
}
