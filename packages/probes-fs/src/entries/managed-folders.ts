import { below, type Declaration, type Location, parentOf, type Stat } from '@niwa/model';
import { SELF } from './entry.ts';
import { modeToDeclare } from './folder-members.ts';
import { asEntryClaim } from './spec.ts';

/** A line whose source is a folder. */
export interface ManagedFolder {
  readonly target: string;
  /** From `@self/`. */
  readonly source: string;
  readonly mode?: number;
  readonly ignore: readonly string[];
  readonly location?: Location;
  /** The targets of its files. */
  readonly keys: string[];
}

/** The innermost first. Only its files are declared, so a folder is worked out from them. */
export function managedFolders(declarations: readonly Declaration[]): ManagedFolder[] {
  const folders = new Map<string, ManagedFolder>();
  for (const declaration of declarations) {
    const { kind, key, source: inRepo, ignore, location } = declaration;
    const spec = kind === 'file' && ignore ? asEntryClaim(declaration)?.spec : undefined;
    const source = SELF + inRepo;
    const suffix = spec?.source && below(source, spec.source);
    if (!suffix || !ignore) continue;
    const target = key.slice(0, -suffix.length - 1);
    const id = `${target}\0${source}`;
    const folder = folders.get(id) ?? {
      target,
      source,
      mode: spec.mode,
      ignore,
      location,
      keys: [],
    };
    folder.keys.push(key);
    folders.set(id, folder);
  }
  return [...folders.values()].sort((a, b) => b.target.length - a.target.length);
}

export function folderAround(
  folders: readonly ManagedFolder[],
  key: string,
): ManagedFolder | undefined {
  return folders.find(({ target }) => below(target || '/', key) !== undefined);
}

/** The folders on the machine that hold its files, down from its target. */
export function foldersOf({ target, keys }: ManagedFolder): Set<string> {
  const folders = new Set([target || '/']);
  for (const key of keys) {
    for (let at = parentOf(key); !folders.has(at); at = parentOf(at)) folders.add(at);
  }
  return folders;
}

/** Whether the folder's line would give a file its mode, or at least keep it as private as it is. */
export function modeFits({ mode }: Pick<ManagedFolder, 'mode'>, stat: Stat): boolean {
  return mode === undefined ? modeToDeclare(stat) === undefined : mode === stat.mode;
}

/** As in git, a pattern with no slash in it matches a name at any depth. */
export async function ignoring({
  target,
  ignore,
}: ManagedFolder): Promise<(key: string) => boolean> {
  if (ignore.length === 0) return () => false;
  const { default: picomatch } = await import('picomatch');
  const globs = ignore
    .map((pattern) => pattern.replace(/(?<!\/)\/+$/, ''))
    .map((glob) => (glob.includes('/') ? glob.replace(/^\.?\//, '') : `**/${glob}`));
  const matches = picomatch(globs, { dot: true, noextglob: true, nonegate: true });
  return (key) => matches(key.slice(target.length + 1));
}
