import type { Machine } from './ports.ts';

/** Where Homebrew is or would be, unless a `brew` on `PATH` says otherwise. */
export function usualBrewPrefix({
  platform,
  arch,
  variable,
}: Pick<Machine, 'platform' | 'arch' | 'variable'>): string {
  const named = variable('HOMEBREW_PREFIX');
  if (named?.startsWith('/')) return named;
  if (platform !== 'darwin') return '/home/linuxbrew/.linuxbrew';
  return arch === 'arm64' ? '/opt/homebrew' : '/usr/local';
}

/** Whether the person's own shell would find a program. niwa also finds those in Homebrew's `bin`. */
export function isOnPath(machine: Machine, name: string): boolean {
  const found = machine.findProgram(name);
  const bin = `${usualBrewPrefix(machine)}/bin`;
  const folders = machine.variable('PATH')?.split(':') ?? [];
  return found === `${bin}/${name}`
    ? folders.some((folder) => folder.replace(/\/+$/, '') === bin)
    : found !== undefined;
}
