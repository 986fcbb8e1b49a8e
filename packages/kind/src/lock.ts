import { readText } from '@niwa/files';
import { type Lockfile, LockfileError, parseLockfile, VERSION } from '@niwa/lockfile';
import { LIMITS, type Machine, NiwaError } from '@niwa/model';
import { perMachine } from './define-kind.ts';

export const LOCK_FILE = 'niwa.lock';

const REMEDIES: Readonly<Partial<Record<LockfileError['code'], string>>> = {
  invalid:
    'Take it back from git, or correct that line. If it is in a pin, `niwa update` resolves that afresh.',
  newer: 'Upgrade niwa: run its installer again, or `npm install -g`.',
};

/** The repo's lock, or an empty one. What is wrong with it is a mistake in the config. */
export function readLock(machine: Machine): Lockfile {
  return readLockWith(machine, parseLockfile);
}

/** The same, through a parser of the caller's choice. */
export function readLockWith<T>({ files, paths }: Machine, parse: (text?: string) => T): T {
  const path = `${paths.config}/${LOCK_FILE}`;
  if (files.stat(path) && files.follow(path)?.type !== 'file') {
    throw new NiwaError('config', {
      message: `${LOCK_FILE} is not a regular file`,
      remedy: 'Move it out of the way, then take it back from git or run `niwa update`.',
    });
  }
  if ((files.follow(path)?.size ?? 0) > LIMITS.scriptFileBytes) {
    throw new NiwaError('config', {
      message: `${LOCK_FILE} is larger than 4 MB, which is the limit`,
    });
  }
  try {
    return parse(readText(files, path));
  } catch (error) {
    if (!(error instanceof LockfileError)) throw error;
    const diagnostics = error.issues.map(({ code, message, line }) => ({
      message: `${LOCK_FILE} cannot be used: ${message}`,
      remedy: REMEDIES[code] ?? 'Take it back from git, or delete it and run `niwa update`.',
      location: { file: LOCK_FILE, line },
    }));
    throw new NiwaError('config', ...diagnostics);
  }
}

/** The lock as it was when a machine's kinds first needed it. */
export const lockOf: (machine: Machine) => Lockfile = perMachine(readLock);

const isSameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** Each table's names by their lower case. A lock is never changed in place. */
const spellings = new WeakMap<object, ReadonlyMap<string, string>>();

export function pinOf<Pin>(
  table: Readonly<Record<string, Pin>> | undefined,
  key: string,
): Pin | undefined {
  if (!table) return undefined;
  // Reversed, so that the first of two spellings wins.
  const names =
    spellings.get(table) ??
    new Map(
      Object.keys(table)
        .reverse()
        .map((name) => [name.toLowerCase(), name]),
    );
  spellings.set(table, names);
  const name = names.get(key.toLowerCase());
  return name === undefined ? undefined : table[name];
}

/** The lock with this pin in the place of any that the key had, in whatever letter case. */
export function withPin<Table extends Exclude<keyof Lockfile, 'niwa'>>(
  lock: Lockfile,
  table: Table,
  key: string,
  pin: NonNullable<Lockfile[Table]>[string],
): Lockfile {
  const others = Object.entries(lock[table] ?? {}).filter(([name]) => !isSameName(name, key));
  return { ...lock, niwa: VERSION, [table]: Object.fromEntries([...others, [key, pin]]) };
}
