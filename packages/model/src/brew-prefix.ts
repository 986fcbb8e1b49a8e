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
