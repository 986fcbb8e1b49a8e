import { type Command, type Machine, parentOf } from '@niwa/model';

/** Where installers put programs. Until a new terminal is opened, these may not be on `PATH`. */
function usualFolders({ variable, paths }: Machine): string[] {
  const brew = variable('HOMEBREW_PREFIX');
  const prefixes = brew ? [brew] : ['/opt/homebrew', '/home/linuxbrew/.linuxbrew'];
  return [
    `${variable('MISE_DATA_DIR') ?? `${paths.data}/mise`}/shims`,
    ...prefixes.map((prefix) => `${prefix}/bin`),
    `${paths.home}/.local/bin`,
  ];
}

/** How to start a program, and where it is. */
export interface FoundProgram extends Pick<Command, 'program' | 'env'> {
  readonly file: string;
}

/** A program that is on `PATH`, or that an earlier step may just have installed. */
export function findTool(
  machine: Machine,
  program: string,
  ownFolders: readonly string[] = [],
): FoundProgram | undefined {
  const onPath = machine.findProgram(program);
  if (onPath) return { program, file: onPath };
  const file = [...usualFolders(machine), ...ownFolders]
    .map((folder) => `${folder}/${program}`)
    .find((each) => machine.findProgram(each));
  if (!file) return undefined;
  // It may need its neighbours, as cargo needs rustc.
  return { program, file, env: { PATH: `${parentOf(file)}:${machine.variable('PATH') ?? ''}` } };
}
