import { type Machine, NiwaError } from '@niwa/model';
import type { Job } from './call.ts';
import { expandHome, type Manager, usablePath } from './manager.ts';

function lookUp(machine: Machine, name: string, folders: string): string | undefined {
  return folders
    .split(':')
    .map((folder) => `${folder}/${name}`)
    .find((path) => machine.findProgram(path));
}

/**
 * A manager loads a job whether or not it can start it. This throws if it never could, and
 * otherwise says what stands in the way for now.
 */
export function startingNotes(machine: Machine, manager: Manager, job: Job): string[] {
  const written = job.program?.[0];
  if (manager.lacking || written === undefined) return [];
  const program = expandHome(machine, written);

  if (
    !program.startsWith('/') &&
    (program.includes('/') || !lookUp(machine, program, manager.systemPath))
  ) {
    const found = lookUp(machine, program, usablePath(machine));
    throw new NiwaError('config', {
      message: `${manager.name} could never start "${written}": it looks only in ${manager.systemPath}`,
      remedy: found
        ? `Write its whole path: "${machine.abbreviate(found)}".`
        : 'Write its whole path, from "~/" or "/", with each argument as an item of its own.',
    });
  }
  const missing = program.startsWith('/') && !machine.findProgram(program);
  const isHomeless =
    job.directory && machine.files.follow(expandHome(machine, job.directory))?.type !== 'directory';
  return [
    ...(missing ? [`it cannot start until ${written} is a program`] : []),
    ...(isHomeless ? [`it cannot start until ${job.directory} is a folder`] : []),
    ...(job.keepalive === false && !job.at_login
      ? ['with keepalive = false, nothing starts it']
      : []),
  ];
}
