import { formatIdentity } from '@niwa/identity';
import {
  below,
  type Looking,
  type Machine,
  type Observation,
  observed,
  parentOf,
  problemOf,
  type Subject,
} from '@niwa/model';
import { type Entry, readEntry, satisfies, shapeOf } from './entry.ts';

export const KINDS = ['file', 'link', 'directory'] as const;
export type Kind = (typeof KINDS)[number];

export const FINDER_LITTER = '.DS_Store';

/** Where a target really is: linked parents are followed, but the target itself never is. */
export function realTarget(machine: Machine, key: string): string {
  const path = machine.locate(key);
  const parent = machine.files.realPath(parentOf(path));
  return `${parent === '/' ? '' : parent}${path.slice(path.lastIndexOf('/'))}`;
}

export function landsInRepo(machine: Machine, key: string): boolean {
  const { files, paths } = machine;
  const repo = files.realPath(paths.config);
  const target = realTarget(machine, key);
  if (below(repo, target) === undefined) return false;
  // A repo may hold a whole home folder, as it does when a sandbox is kept in it.
  const home = files.realPath(machine.sandbox ?? paths.home);
  return below(repo, home) === undefined || below(home, target) === undefined;
}

/** Whether niwa acknowledged all that is at a path, just as it is now. */
function isAcknowledged(machine: Machine, key: string, entry: Entry, looking: Looking): boolean {
  const state = shapeOf(machine, entry);
  if (state.type !== 'directory') {
    const acknowledged = looking.acknowledged.get(formatIdentity(state.type, key));
    return acknowledged !== undefined && satisfies(state, shapeOf(machine, acknowledged));
  }
  const path = machine.locate(key);
  const children = machine.files.list(path).filter(({ name }) => name !== FINDER_LITTER);
  if (children.length === 0) return looking.acknowledged.has(formatIdentity('directory', key));
  return children.every(({ name }) => {
    const child = readEntry(machine, `${path}/${name}`);
    return child !== undefined && isAcknowledged(machine, `${key}/${name}`, child, looking);
  });
}

export function survey(
  machine: Machine,
  kind: Kind,
  { key, declared }: Subject,
  looking: Looking,
): Observation<Entry> {
  try {
    const entry = readEntry(machine, machine.locate(key));
    const agrees =
      entry && declared && satisfies(shapeOf(machine, entry), shapeOf(machine, declared));
    if (!declared || agrees) return observed(entry);

    if (landsInRepo(machine, key)) {
      const problem = {
        message: `it lies inside the config repo, at ${realTarget(machine, key)}, and niwa never writes there`,
        remedy: 'Remove the link that leads there, or edit that file in the repo.',
      };
      return { status: 'unknown', problem };
    }
    const otherKind = entry && entry.stat.type !== kind;
    return observed(
      otherKind ? { ...entry, inherited: isAcknowledged(machine, key, entry, looking) } : entry,
    );
  } catch (error) {
    return { status: 'unknown', problem: problemOf(error) };
  }
}
