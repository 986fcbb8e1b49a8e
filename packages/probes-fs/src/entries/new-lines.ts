// How a config comes to say what is at a path that no line declares.
import {
  below,
  type Claim,
  type Copy,
  foldersAbove,
  foldName,
  type Machine,
  type Rewrite,
  type Stat,
} from '@niwa/model';
import { type Entry, formatMode, isExecutable, SELF, withExecutable } from './entry.ts';
import { isPrivateFolder, modeToDeclare } from './folder-members.ts';
import { recipeOf, type Spec } from './spec.ts';

/** `~/.config/git/config` is kept as `files/config/git/config`, or beside that if it is taken. */
export function freeSource(
  { files, paths }: Machine,
  key: string,
  sources: ReadonlySet<string>,
  taken: ReadonlySet<string> = new Set(),
): { source: string; usual: boolean } {
  const nested = `files/${key.replace(/^~?\/\.?/, '')}`;
  // Inside a folder that is a source, it would be declared a second time.
  const isInside = foldersAbove(nested).some((folder) => sources.has(folder));
  const name = isInside
    ? nested.replaceAll('/', '-').replace('files-', sources.has('files') ? '' : 'files/')
    : nested;
  for (let count = 1; ; count++) {
    const source = count === 1 ? name : `${name}-${count}`;
    if (!files.stat(`${paths.config}/${source}`) && !taken.has(foldName(source)))
      return { source, usual: source === nested };
  }
}

/** Copies each file to what follows `key` in its path, below `source`. */
export function copying(
  machine: Machine,
  key: string,
  source: string,
  found: Iterable<readonly [suffix: string, Stat]>,
): Rewrite {
  const copies: Copy[] = [];
  const declares = new Map<string, Claim<Spec>>();
  for (const [suffix, stat] of found) {
    const copyOf = machine.locate(key + suffix);
    const digest = machine.files.digest(copyOf);
    const executable = isExecutable(stat.mode);
    const mode = withExecutable(stat.mode & 0o004 ? 0o644 : 0o600, executable);
    copies.push({ to: source + suffix, content: { copyOf }, digest, mode });
    declares.set(key + suffix, { spec: { mode: stat.mode, executable }, bytes: digest });
  }
  return { forms: [], copies, declares };
}

/** A line for a file, or for files below a folder that all take one `mode`, with a source of its own. */
export function fileLine(
  machine: Machine,
  key: string,
  found: readonly (readonly [suffix: string, Stat])[],
  sources: readonly string[],
): Rewrite {
  const { source } = freeSource(machine, key, new Set(sources));
  const mode = found[0] && modeToDeclare(found[0][1]);
  const fields = { source: SELF + source, ...(mode !== undefined && { mode: formatMode(mode) }) };
  return {
    ...copying(machine, key, source, found),
    forms: [{ call: 'file', args: [key], fields }],
  };
}

/** A link's text as the `to` of a line. */
export function linkPath(machine: Machine, to: string): string {
  if (!to.startsWith('/')) return /^\.\.?\//.test(to) ? to : `./${to}`;
  const inside = below(machine.paths.config, to);
  return inside ? SELF + inside : machine.abbreviate(to).replace(/^~$/, '~/');
}

/** A line for a link or a folder, neither of which a source can hold. */
export function linkOrFolderLine(machine: Machine, key: string, entry: Entry): Rewrite {
  const { stat, spec } = entry;
  const mode = isPrivateFolder(key, stat) ? { mode: formatMode(stat.mode) } : undefined;
  const fields = spec.to === undefined ? mode : { to: linkPath(machine, spec.to) };
  return { forms: [{ call: stat.type, args: [key], fields }], declares: new Map([[key, entry]]) };
}

/** The file as it stands, from a source of its own. A template's values cannot be told from it. */
export function standaloneFile(
  machine: Machine,
  { key, actual, declared }: { key: string; actual: Claim<Spec>; declared?: Claim<Spec> },
  sources: readonly string[],
): Rewrite | undefined {
  const stat = machine.files.stat(machine.locate(key));
  if (stat?.type !== 'file' || actual.bytes === undefined || recipeOf(declared)) return undefined;
  const { source } = freeSource(machine, key, new Set(sources));
  const hasMode = declared?.spec.mode !== undefined || modeToDeclare(stat) !== undefined;
  const fields = {
    source: SELF + source,
    ...(hasMode && { mode: formatMode(stat.mode) }),
    ...(declared?.spec.privileged && { privileged: true }),
  };
  return {
    ...copying(machine, key, source, [['', stat]]),
    forms: [{ call: 'file', args: [key], fields }],
  };
}
