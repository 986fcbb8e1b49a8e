// On Linux an ACL is an extended attribute, and is carried over with the others. On a Mac it is not.
import type { Machine } from '@niwa/model';

/** Apple's own, as GNU's has no `-acl`. */
const FIND = '/usr/bin/find';
const FIND_SECONDS = 60;
/** At a Mac's longest path, these take half of the megabyte that it allows a command line. */
const PATHS_AT_ONCE = 500;

/** Those of these files that have a Mac's access control list, which Node can neither read nor write. */
export async function withAccessLists(
  machine: Machine,
  paths: readonly string[],
): Promise<Set<string>> {
  const found = new Set<string>();
  if (machine.platform !== 'darwin') return found;
  for (let start = 0; start < paths.length; start += PATHS_AT_ONCE) {
    const { stdout } = await machine.query({
      program: machine.locate(FIND),
      args: [...paths.slice(start, start + PATHS_AT_ONCE), '-maxdepth', '0', '-acl', '-print0'],
      seconds: FIND_SECONDS,
    });
    for (const path of stdout.split('\0')) found.add(path);
  }
  return found;
}
