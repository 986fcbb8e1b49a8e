import { type Completion, gitCommand, type Machine } from '@niwa/model';

export interface Tracked {
  readonly path: string;
  /** git's own, such as `100755`. */
  readonly mode: string;
  readonly object: string;
}

export const GITLINK = '160000';

/** Only for plumbing that reads objects, which runs none of a repository's hooks or filters. */
function git(
  machine: Machine,
  repository: string,
  args: string[],
  input?: string,
): Promise<Completion> {
  return machine.query(
    gitCommand([`--git-dir=${repository}`, ...args], {
      seconds: 30,
      env: { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' },
      input,
      binary: input !== undefined,
    }),
  );
}

/** All that the last commit holds, or why git cannot say. */
export async function trackedIn(machine: Machine, repository: string): Promise<Tracked[] | string> {
  const { failure, stdout } = await git(machine, repository, [
    'ls-tree',
    '-rz',
    '--full-tree',
    'HEAD',
  ]);
  return (
    failure ??
    Array.from(
      stdout.matchAll(/(\d+) \w+ (\w+)\t([^\0]+)/g),
      ([, mode = '', object = '', path = '']) => ({ mode, object, path }),
    )
  );
}

/** The bytes of as many of these objects as git gives. */
export async function objectsIn(
  machine: Machine,
  repository: string,
  objects: readonly string[],
): Promise<Map<string, Uint8Array>> {
  const found = new Map<string, Uint8Array>();
  if (objects.length === 0) return found;
  const { stdout } = await git(
    machine,
    repository,
    ['cat-file', '--batch'],
    `${objects.join('\n')}\n`,
  );
  const heading = /(\w+) (?:blob (\d+)|missing)\n/y;
  for (let match = heading.exec(stdout); match; match = heading.exec(stdout)) {
    const [, object = '', size] = match;
    const end = heading.lastIndex + Number(size);
    if (size === undefined || end >= stdout.length) continue;
    found.set(object, Buffer.from(stdout.slice(heading.lastIndex, end), 'latin1'));
    heading.lastIndex = end + 1;
  }
  return found;
}
