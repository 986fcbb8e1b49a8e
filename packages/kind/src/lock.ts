import { readText } from '@niwa/files';
import { type Lockfile, LockfileError, parseLockfile } from '@niwa/lockfile';
import { LIMITS, type Machine, NiwaError } from '@niwa/model';

export const LOCK_FILE = 'niwa.lock';

const REMEDIES: Readonly<Partial<Record<LockfileError['code'], string>>> = {
  newer: 'Upgrade niwa, with `npm install -g` as you installed it.',
};

/** The repo's lock, or an empty one. What is wrong with it is a mistake in the config. */
export function readLock({ files, paths }: Machine): Lockfile {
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
    return parseLockfile(readText(files, path));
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

/** Reads the lock when it is first needed, and once. */
export type Lock = () => Lockfile;

export function pinOf<Pin>(table: Readonly<Record<string, Pin>>, key: string): Pin | undefined {
  return Object.entries(table).find(([name]) => name.toLowerCase() === key.toLowerCase())?.[1];
}
