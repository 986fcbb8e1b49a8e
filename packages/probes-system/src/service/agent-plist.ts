import { secondsOf } from '@niwa/kind';
import type { Claim, Dict, Machine } from '@niwa/model';
import type { Job } from './call.ts';

/** launchd's own PATH has neither Homebrew nor the user's programs on it. */
export function usablePath({ paths }: Machine): string {
  return `${paths.home}/.local/bin:/opt/homebrew/bin:/opt/homebrew/sbin:/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin`;
}

/** There is no shell to do this. */
export function expandHome(machine: Machine, word: string): string {
  return word.startsWith('~/') ? machine.paths.home + word.slice(1) : word;
}

/**
 * The plist that a service's claim comes to, or nothing for a claim that is only of some bytes. The
 * claim's context is its PATH. One without is from niwa 0.1, which also left a missing minute out.
 */
export function agentPlist(
  machine: Machine,
  label: string,
  { spec: { program, calendar = {}, interval, keepalive, logs }, context }: Claim<Job>,
): Dict | undefined {
  if (!program) return undefined;
  const folder = logs && expandHome(machine, logs).replace(/\/+$/, '');
  const times = Object.entries(calendar).map(([name, value]) => [
    name.charAt(0).toUpperCase() + name.slice(1),
    value,
  ]);
  return {
    Label: label,
    ProgramArguments: program.map((word) => expandHome(machine, word)),
    ...(context && { EnvironmentVariables: { PATH: context } }),
    ...(interval && { StartInterval: Math.floor(secondsOf(interval)) }),
    // To launchd a missing minute means every minute.
    ...(times.length > 0 && {
      StartCalendarInterval: { ...(context && { Minute: 0 }), ...Object.fromEntries(times) },
    }),
    ...(keepalive && { KeepAlive: true }),
    ...(folder && { StandardOutPath: `${folder}/out.log`, StandardErrorPath: `${folder}/err.log` }),
  };
}
