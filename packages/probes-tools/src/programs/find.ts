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

/** How to start a program that is on `PATH`, or that an earlier step may just have installed. */
export function findTool(
  machine: Machine,
  program: string,
  ownFolders: readonly string[] = [],
): Pick<Command, 'program' | 'env'> | undefined {
  if (machine.findProgram(program)) return { program };
  const file = [...usualFolders(machine), ...ownFolders]
    .map((folder) => `${folder}/${program}`)
    .find((each) => machine.findProgram(each));
  // It may need its neighbours, as cargo needs rustc.
  const PATH = file && `${parentOf(file)}:${machine.variable('PATH') ?? ''}`;
  return PATH ? { program, env: { PATH } } : undefined;
}
