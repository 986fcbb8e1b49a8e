import type { Machine } from '@niwa/model';

/** A URL, `user@host:path`, or a path. Never an option, nor a helper such as `ext::`. */
export const ADDRESS: RegExp =
  /^(~?\/[^\0\n]+|(https?|ssh|git|file):\/\/[^\s\0-][^\s\0]*|\w[\w.@-]*:(?!:|\/\/)[^\s\0]+)$/;

/** Over HTTP even a bare user name is often a token. SSH needs the name, so only a password goes. */
export const withoutLogin = (url: string): string =>
  url.replace(/(?<=^https?:\/\/)[^/]*@/i, '').replace(/(?<=^[\w+]+:\/\/[^/:[]*):[^/]*(?=@)/, '');

/** As git takes it, which knows no `~`. */
export const forGit = ({ locate }: Machine, url: string): string =>
  url.startsWith('~/') ? locate(url) : url;

function bare({ abbreviate }: Machine, url: string): string {
  const trimmed = url.replace(/^file:\/\//, '').replace(/\/*(\.git)?\/*$/, '');
  if (/^[~/]/.test(trimmed)) return abbreviate(trimmed);
  const hasScheme = trimmed.includes('://');
  return (hasScheme ? trimmed.replace(/^\w+:\/\//, '') : trimmed.replace(/:\/?/, '/'))
    .replace(/^[^/]*@/, '')
    .replace(/^([^/:]+):22\//, '$1/')
    .toLowerCase();
}

/** The SSH and HTTPS forms of an address are one, with or without `.git`. */
export function isSameRemote(machine: Machine, a?: string, b?: string): boolean {
  return a !== undefined && b !== undefined && bare(machine, a) === bare(machine, b);
}
