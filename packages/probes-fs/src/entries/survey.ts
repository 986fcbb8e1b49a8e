import { resolve } from 'node:path';
import { FINDER_LITTER } from '@niwa/files';
import { formatIdentity } from '@niwa/identity';
import {
  below,
  foldName,
  type Lookup,
  type Machine,
  type Observation,
  observed,
  type Problem,
  parentOf,
  problemOf,
  type ReadOptions,
} from '@niwa/model';
import { type Entry, readEntry, satisfies, shapeOf, VACANCY, type Vacancy } from './entry.ts';
import { asEntryClaim, type Spec } from './spec.ts';
import type { Spellings } from './spelling.ts';

export const KINDS = ['file', 'link', 'directory'] as const;
export type EntryKind = (typeof KINDS)[number];

/** Where a target really is: linked parents are followed, but the target itself never is. */
export function realTarget(machine: Machine, key: string): string {
  const path = machine.locate(key);
  const parent = machine.files.realPath(parentOf(path));
  return `${parent === '/' ? '' : parent}${path.slice(path.lastIndexOf('/'))}`;
}

/** A target by the one name that every path to it comes to. One that cannot be reached keeps its own. */
export function placeOf(machine: Machine, key: string): string {
  try {
    return foldName(realTarget(machine, key));
  } catch {
    return foldName(machine.locate(key));
  }
}

/** Where the link at a target leads, if one is there and can be read. */
export function destinationOf(machine: Machine, key: string): string | undefined {
  try {
    const path = realTarget(machine, key);
    const isLink = machine.files.stat(path)?.type === 'link';
    return isLink ? resolve(parentOf(path), machine.files.readLink(path)) : undefined;
  } catch {
    return undefined;
  }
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
function isAcknowledged(
  machine: Machine,
  key: string,
  entry: Entry,
  readOptions: ReadOptions,
): boolean {
  const state = shapeOf(machine, entry);
  if (state.type !== 'directory') {
    const acknowledged = asEntryClaim(
      readOptions.acknowledged.get(formatIdentity(state.type, key)),
    );
    return acknowledged !== undefined && satisfies(state, shapeOf(machine, acknowledged));
  }
  const path = machine.locate(key);
  const children = machine.files.list(path).filter(({ name }) => name !== FINDER_LITTER);
  if (children.length === 0) return readOptions.acknowledged.has(formatIdentity('directory', key));
  return children.every(({ name }) => {
    const child = readEntry(machine, `${path}/${name}`);
    return child !== undefined && isAcknowledged(machine, `${key}/${name}`, child, readOptions);
  });
}

function* parentsOf(key: string): Generator<string> {
  for (let end = key.lastIndexOf('/'); end > 1; end = key.lastIndexOf('/', end - 1)) {
    yield key.slice(0, end);
  }
}

/** A file or a link above the target that an earlier config declared, and that is still there. */
function formerParent(
  machine: Machine,
  key: string,
  readOptions: ReadOptions,
): Problem | undefined {
  for (const parent of parentsOf(key)) {
    const type = (['file', 'link'] as const).find((kind) =>
      readOptions.acknowledged.has(formatIdentity(kind, parent)),
    );
    if (!type || machine.files.stat(machine.locate(parent))?.type !== type) continue;
    if (type === 'link' && !landsInRepo(machine, key)) continue;
    return {
      message: `${parent} is still the ${type} that an earlier config made, where a folder is needed`,
      remedy: `Remove it with \`niwa pull --remove ${formatIdentity(type, parent)}\`, then apply.`,
    };
  }
  return undefined;
}

/** Why niwa must not write at a target. */
function taboo(
  machine: Machine,
  kind: EntryKind,
  key: string,
  entry: Entry | undefined,
): Problem | undefined {
  if (landsInRepo(machine, key)) {
    return {
      message: `it lies inside the config repo, at ${realTarget(machine, key)}, and niwa never writes there`,
      remedy: 'Remove the link that leads there, or edit that file in the repo.',
    };
  }
  const [path, { state, config }] = [machine.locate(key), machine.paths];
  const staysAFolder = kind === 'directory' && (entry?.stat.type ?? 'directory') === 'directory';
  const cutsOff = !staysAFolder && [state, config].some((own) => below(path, own) !== undefined);
  if (!cutsOff && below(state, path) === undefined) return undefined;
  return {
    message: 'writing it would cut niwa off from its own journal or config',
    remedy: 'Make that change by hand, while niwa is not running.',
  };
}

export function survey(
  machine: Machine,
  kind: EntryKind,
  { key, declared, acknowledged }: Lookup<Spec>,
  readOptions: ReadOptions,
  isSecretAt: (key: string, within: boolean) => boolean,
  spellings: Spellings,
): Observation<Entry | Vacancy> {
  // What has come where a deleted line wanted nothing was never niwa's, and is no orphan.
  if (!declared && acknowledged?.spec.absent) return { status: 'absent' };
  try {
    const found = readEntry(machine, machine.locate(key));
    if (!found && declared?.spec.absent) return observed(VACANCY);
    const within = found?.stat.type === 'directory' && kind !== 'directory';
    const entry = found && isSecretAt(key, within) ? { ...found, secret: true } : found;
    const wanted = declared && shapeOf(machine, declared);
    if (!wanted) return observed(entry);

    const agrees = entry && satisfies(shapeOf(machine, entry), wanted);
    const problem =
      formerParent(machine, key, readOptions) ??
      (agrees ? undefined : taboo(machine, kind, key, entry));
    if (problem) return { status: 'unknown', problem };
    // A rename in the config makes a new identity, so only what is not yet acknowledged needs the look.
    const mayDiffer = kind !== 'directory' && (!acknowledged || acknowledged.spec.spelling);
    const spelling = entry?.stat.type === kind && mayDiffer && spellings.of(key, declared.spec);
    if (spelling) {
      const inherited = agrees || isAcknowledged(machine, spelling, entry, readOptions);
      return observed({ ...entry, spec: { ...entry.spec, spelling }, inherited });
    }
    const otherKind = entry && entry.stat.type !== kind;
    return observed(
      otherKind ? { ...entry, inherited: isAcknowledged(machine, key, entry, readOptions) } : entry,
    );
  } catch (error) {
    return { status: 'unknown', problem: problemOf(error) };
  }
}
