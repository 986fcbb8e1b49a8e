import { type Machine, NiwaError } from '@niwa/model';
import { expandHome, usablePath } from './agent-plist.ts';
import type { Job } from './call.ts';

/** The only folders in which launchd looks a program up. A plist's PATH is for the job's children. */
const SYSTEM_PATH = '/usr/bin:/bin:/usr/sbin:/sbin';

function lookUp(machine: Machine, name: string, folders: string): string | undefined {
  return folders
    .split(':')
    .map((folder) => `${folder}/${name}`)
    .find((path) => machine.findProgram(path));
}

/**
 * launchd loads an agent whether or not it can start it. This throws if it never could, and
 * otherwise says what stands in the way for now.
 */
export function startingNotes(machine: Machine, job: Job): string[] {
  const written = job.program?.[0];
  if (machine.platform !== 'darwin' || written === undefined) return [];
  const program = expandHome(machine, written);

  if (
    !program.startsWith('/') &&
    (program.includes('/') || !lookUp(machine, program, SYSTEM_PATH))
  ) {
    const found = lookUp(machine, program, usablePath(machine));
    throw new NiwaError('config', {
      message: `launchd could never start "${written}": it looks only in ${SYSTEM_PATH}`,
      remedy: found
        ? `Write its whole path: "${machine.abbreviate(found)}".`
        : 'Write its whole path, from "~/" or "/", with each argument as an item of its own.',
    });
  }
  const missing = program.startsWith('/') && !machine.findProgram(program);
  return [
    ...(missing ? [`it cannot start until ${written} is a program`] : []),
    ...(job.keepalive === false ? ['with keepalive = false, nothing starts it'] : []),
  ];
}
