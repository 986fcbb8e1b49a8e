import { asPath } from '@niwa/kind/importing';
import type { Condition } from '@niwa/model';
import { parse } from 'unbash';
import { isKnown, plain } from './marks.ts';
import type { Shell, Site } from './shell.ts';

/** In these a comment starts with `#`, and may stand between any two commands. */
const STARTUP_FILE =
  /^\0\/\.(z(shrc|shenv|profile|login)|bash(rc|_profile|_aliases)?|profile|aliases)([._]local)?$/;

export const isStartupFile = (path: string): boolean => STARTUP_FILE.test(path);

/** Follows a body whose output goes to the end of a startup file. */
export function append(shell: Shell, site: Site, path: string, body: () => Condition): Condition {
  const text = shell.capture(body);
  const isWhole =
    isKnown(text.trim().charAt(0)) && !parse(text).errors?.length && !/\\\s*$/.test(text);
  // What follows the start of an `if` must not be carried without it.
  if (!isWhole) shell.unfinished.add(path);
  if (!isKnown(text) || plain(text) !== text)
    return shell.list(site, 'what it adds to a file is known only when the script runs');
  if (shell.unfinished.has(path))
    return shell.list(site, 'what it adds to a file may be part of a longer command');
  return (
    shell.ledger.append(asPath(path), text, () => shell.originOf(site)) ||
    shell.list(site, 'it writes to a file')
  );
}
