// /etc/shells, without a line in which a shell is not accepted at login.
import { appending, inverse, linesOf, readSystemFile, type Swap, swapped } from '@niwa/files';
import { replacePrivileged } from '@niwa/kind';
import { type Attempt, type Effect, effectFields, type Machine, type Writer } from '@niwa/model';
import { swapsIn } from '../administrator/stored-swaps.ts';

const file = '/etc/shells';

const lineFor = (path: string): string => Buffer.from(path).toString('latin1');
const names = (line: string, path: string): boolean => line.trim() === lineFor(path);

function listingIn(text: string, path: string): Swap[] {
  return linesOf(text).some((line) => names(line, path)) ? [] : [appending(text, lineFor(path))];
}

/** What listing a shell would change, for `unlist`. */
export function listing(machine: Machine, path: string): Effect {
  const swaps = listingIn(readSystemFile(machine, file) ?? '', path);
  return { ShellSet: { listed: swaps.length === 0, swaps } };
}

export function list(machine: Machine, writer: Writer, path: string): Promise<Attempt> {
  const before = readSystemFile(machine, file);
  const after = swapped(before ?? '', listingIn(before ?? '', path));
  return replacePrivileged(machine, writer, { file, before, after });
}

/** Takes a shell off the list, unless it was there before the step. */
export async function unlist(
  machine: Machine,
  writer: Writer,
  path: string,
  effect: Effect,
): Promise<Attempt> {
  const before = readSystemFile(machine, file);
  if (before === undefined || effectFields(effect).listed) return { status: 'tried' };
  // niwa 0.2 recorded no swaps, and a line that was edited since no longer fits them.
  const lines = linesOf(swapped(before, inverse(swapsIn(effect) ?? [])) ?? before);
  const after = lines.filter((line) => !names(line, path)).join('');
  return replacePrivileged(machine, writer, { file, before, after });
}
