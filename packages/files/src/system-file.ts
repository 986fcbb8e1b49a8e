// Files that niwa shares with others. Their text has a byte to a character, so none is ever lost.
import {
  type Attempt,
  type Command,
  type Machine,
  megabytes,
  NiwaError,
  parentOf,
  systemCode,
  type Writer,
} from '@niwa/model';
import { readText } from './read.ts';
import { replaceFile } from './replace.ts';

export * from './swaps.ts';

export const ROOT_SECONDS = 60;
const MOST_BYTES = 16 * 1024 * 1024;

/** Nothing, when there is no such file. */
export function readSystemFile({ files, locate }: Machine, file: string): string | undefined {
  const path = locate(file);
  const stat = files.follow(path);
  // This tells a file that is not there from a link that leads nowhere.
  if (!stat) return readText(files, path);
  if (stat.size <= MOST_BYTES) return Buffer.from(files.read(path)).toString('latin1');
  throw new NiwaError('machine', {
    message: `${file} is larger than ${megabytes(MOST_BYTES)}, which is the limit`,
    remedy: 'Make it smaller, or delete the lines that declare parts of it.',
  });
}

export function changedMeanwhile(file: string): Attempt {
  const problem = { message: `${file} has changed meanwhile`, remedy: 'Run niwa again.' };
  return { status: 'blocked', problem };
}

export interface Replacement {
  readonly file: string;
  /** The text that was read, and the one to take its place. `undefined` is no file. */
  readonly before: string | undefined;
  readonly after: string | undefined;
  /** For a file that is made. By default, 644. */
  readonly newMode?: number;
  /** Runs a command as an administrator. Without this, lacking the right is an error. */
  readonly elevated?: (command: Command) => Promise<Attempt>;
}

const TRIED: Attempt = { status: 'tried' };
const temporaryOf = (path: string): string => `${path}.niwa-new`;

function isDenied(error: unknown): boolean {
  return systemCode(error) === 'EACCES' || systemCode(error) === 'EPERM';
}

/**
 * Replaces a file in one step, behind any link, with its owner, mode and extended attributes.
 * A file that is no longer `before` is left as it is.
 */
export async function replaceSystemFile(
  machine: Machine,
  { files }: Writer,
  { file, before, after, newMode = 0o644, elevated }: Replacement,
): Promise<Attempt> {
  if (after === before) return TRIED;
  const path = machine.files.realPath(machine.locate(file));
  const [next, bytes] = [temporaryOf(path), Buffer.from(after ?? '', 'latin1')];
  const old = machine.files.stat(path);
  const mode = old?.mode ?? newMode;
  const attributes = old && machine.files.attributes(path);

  let asRoot: ((program: string, ...args: string[]) => Promise<Attempt>) | undefined;
  try {
    files.remove(next);
    files.create(next, bytes, mode);
    if (old) files.setTraits(next, { ...old, attributes });
  } catch (error) {
    if (!elevated || !isDenied(error)) throw error;
    asRoot = (program, ...args) => elevated({ program, args, asRoot: true, seconds: ROOT_SECONDS });
  }
  if (asRoot) {
    const staged = `${machine.paths.state}/system-file`;
    await replaceFile(files, staged, bytes, 0o600);
    // The `install` of macOS carries its source's attributes over.
    if (old) files.setTraits(staged, { ...(machine.files.stat(staged) ?? old), attributes });
    const owners = old ? ['-o', String(old.owner), '-g', String(old.group)] : [];
    const installed = await asRoot('install', ...owners, '-m', mode.toString(8), staged, next);
    files.remove(staged);
    if (installed.status !== 'tried') return installed;
  }
  await files.sync([next]);

  const remove = async (...paths: string[]): Promise<Attempt> => {
    if (asRoot) return asRoot('rm', '-f', ...paths);
    for (const each of paths) files.remove(each);
    return TRIED;
  };
  // The last look comes this late because sudo may have waited minutes for a password.
  if (readSystemFile(machine, file) !== before) {
    await remove(next);
    return changedMeanwhile(file);
  }
  let attempt: Attempt = TRIED;
  if (after === undefined) attempt = await remove(next, path);
  else if (asRoot) attempt = await asRoot('mv', '-f', next, path);
  else files.rename(next, path);
  await files.sync([parentOf(path)]);
  return attempt;
}

/** Clears what a replacement that was cut short left. Root's is overwritten by the next one. */
export function tidySystemFile(machine: Machine, { files }: Writer, file: string): void {
  try {
    files.remove(temporaryOf(machine.files.realPath(machine.locate(file))));
  } catch (error) {
    if (!isDenied(error)) throw error;
  }
}
