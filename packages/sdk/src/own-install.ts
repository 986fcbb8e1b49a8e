import { below, type Machine } from '@niwa/model';

/** The paths of the running Node and of niwa's script. */
export interface Running {
  readonly execPath: string;
  readonly script: string;
}

/** What `install.sh` has made. */
export interface OwnInstall {
  /** It holds each version with its Node, and `command`. */
  readonly folder: string;
  /** Starts the newest version. */
  readonly command: string;
  readonly link: string;
}

/** Nothing, if this niwa was installed in another way. */
export function ownInstall(
  { files, paths }: Machine,
  { execPath }: Running,
): OwnInstall | undefined {
  const folder = `${paths.home}/.local/lib/niwa`;
  if (below(files.realPath(folder), files.realPath(execPath)) === undefined) return undefined;
  return { folder, command: `${folder}/niwa`, link: `${paths.home}/.local/bin/niwa` };
}

/** A command that starts niwa after an upgrade too. Node's own path has a version in it, so a link to it is better. */
export function lastingCommand(machine: Machine, running: Running): string[] {
  const own = ownInstall(machine, running);
  if (own) return [own.command];
  const onPath = machine.findProgram('node');
  const isOurs = onPath && machine.files.realPath(onPath) === running.execPath;
  return [isOurs ? onPath : running.execPath, running.script];
}
