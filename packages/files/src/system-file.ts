// Files that niwa shares with others. Their text has a byte to a character, so none is ever lost.
import {
  type Attempt,
  type Machine,
  megabytes,
  NiwaError,
  systemCode,
  type Writer,
} from '@niwa/model';
import { sha256 } from './digest.ts';
import { type Placement, Placer } from './placement.ts';
import { readText } from './read.ts';
import { ChangedMeanwhile, changedMeanwhile } from './renaming.ts';
import { type Elevated, placeAsRoot, stagedForRoot } from './root-placement.ts';

export * from './swaps.ts';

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

export interface Replacement {
  readonly file: string;
  /** The text that was read, and the one to take its place. `undefined` is no file. */
  readonly before: string | undefined;
  readonly after: string | undefined;
  /** For a file that is made. By default, 644. */
  readonly newMode?: number;
  /** The modification time that an undo gives back. */
  readonly modified?: number;
  /** Runs a command as an administrator. Without this, lacking the right is an error. */
  readonly elevated?: Elevated;
}

/** A shared file is edited behind any link. */
function placeOf({ files, locate }: Machine, file: string): Placement {
  const path = files.realPath(locate(file));
  return { path, temporary: `${path}.niwa-new` };
}

function isDenied(error: unknown): boolean {
  return systemCode(error) === 'EACCES' || systemCode(error) === 'EPERM';
}

/**
 * Replaces a file in one step, behind any link, with its owner, mode, extended attributes and hard
 * links. A file that is no longer `before` is left as it is.
 */
export async function replaceSystemFile(
  machine: Machine,
  writer: Writer,
  { file, before, after, newMode = 0o644, modified, elevated }: Replacement,
): Promise<Attempt> {
  if (after === before) return { status: 'tried' };
  const place = placeOf(machine, file);
  const seen = machine.files.stat(place.path);
  if (readSystemFile(machine, file) !== before) return changedMeanwhile(file);

  const content = Buffer.from(after ?? '', 'latin1');
  const traits = seen && { ...seen, attributes: machine.files.attributes(place.path) };
  const mode = seen?.mode ?? newMode;
  const blueprint = {
    type: 'file',
    content,
    digest: sha256(content),
    mode,
    modified,
    traits,
  } as const;
  const placement = { ...place, seen, blueprint: after === undefined ? undefined : blueprint };
  try {
    return await new Placer(machine, writer).place(placement);
  } catch (error) {
    if (elevated && isDenied(error)) return placeAsRoot(machine, writer, placement, elevated);
    if (!(error instanceof ChangedMeanwhile)) throw error;
    tidySystemFile(machine, writer, file);
    return changedMeanwhile(file);
  }
}

/** Clears what a replacement that was cut short left. Root's is overwritten by the next one. */
export function tidySystemFile(machine: Machine, writer: Writer, file: string): void {
  try {
    writer.files.remove(stagedForRoot(machine));
    new Placer(machine, writer).clear(placeOf(machine, file));
  } catch (error) {
    if (!isDenied(error)) throw error;
  }
}
