import { type Machine, usualBrewPrefix } from '@niwa/model';

/** Whether the person's own shell would find a program. niwa also finds those in Homebrew's `bin`. */
export function isOnPath(machine: Machine, name: string): boolean {
  const found = machine.findProgram(name);
  const bin = `${usualBrewPrefix(machine)}/bin`;
  const folders = machine.variable('PATH')?.split(':') ?? [];
  return found === `${bin}/${name}`
    ? folders.some((folder) => folder.replace(/\/+$/, '') === bin)
    : found !== undefined;
}

export function gitHubSite({ variable }: Machine): string {
  return (variable('NIWA_GITHUB_URL') ?? 'https://github.com').replace(/\/+$/, '');
}
