import type { Machine } from '@niwa/model';

export function pathFolders({ variable, files }: Machine): string[] {
  const folders = variable('PATH')?.split(':') ?? [];
  return folders.filter((folder) => folder.startsWith('/')).map(files.realPath);
}

/** What to tell a person whose shell will not find the programs in a folder. */
export function offPathNote(machine: Machine, folder: string): string | undefined {
  if (machine.sandbox || pathFolders(machine).includes(machine.files.realPath(folder)))
    return undefined;
  const short = machine.abbreviate(folder);
  return `${short} is not on PATH: add \`export PATH="${short.replace(/^~/, '$HOME')}:$PATH"\` to your shell's profile`;
}
