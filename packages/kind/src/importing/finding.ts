import {
  type Condition,
  type Copy,
  type Form,
  formatLocation,
  LIMITS,
  NiwaError,
} from '@niwa/model';

/** The module that something belongs in. */
export type Topic =
  'base' | 'cli' | 'apps' | 'dev' | 'dotfiles' | 'desktop' | 'preferences' | 'system' | 'services';

export interface Origin {
  readonly file: string;
  /** Absent when it is the whole file that is meant. */
  readonly line?: number;
  /** What stands there. */
  readonly text?: string;
  readonly above?: readonly string[];
  readonly beside?: string;
  /** The machines that it is meant for. Absent when it is meant for all. */
  readonly when?: Condition;
}

/** One thing that a setup says: a form that says it too, or why there is none. With neither, just comments. */
export interface Finding extends Origin {
  readonly topic: Topic;
  readonly form?: Form;
  readonly copies?: readonly Copy[];
  /** Its form stands in for that of a copy of this file, which is not in the repo yet. */
  readonly copying?: { readonly from: string; readonly target: string };
  /** Others depend on it, as packages do on their tap, so it goes above them. */
  readonly early?: boolean;
  readonly reason?: string;
  /** How what is carried differs from what the setup said. */
  readonly caveat?: string;
  /** Why nothing is lost by passing it over. */
  readonly needless?: string;
}

/** Thrown while one line is read. Its message is the reason, and reading goes on with the next line. */
class NotCarried extends Error {}

export function notCarried(reason: string): never {
  throw new NotCarried(reason);
}

/** Runs `read`, and gives the reason if it could not. */
export function reasonOf(read: () => void): string | undefined {
  try {
    read();
    return undefined;
  } catch (error) {
    if (error instanceof NotCarried) return error.message;
    throw error;
  }
}

export function placeOf({ file, line }: Origin): string {
  return line === undefined ? file : formatLocation({ file, line });
}

/** For a file that cannot be read at all. Nothing of it is imported. */
export function unreadable(origin: Origin, message: string, remedy: string): NiwaError {
  return new NiwaError('usage', {
    message: `${placeOf(origin)}: ${message}`,
    remedy,
  });
}

export function nestsTooDeeply(origin: Origin): NiwaError {
  const message = `it nests deeper than ${LIMITS.nesting} levels, which is the limit`;
  return unreadable(origin, message, 'Import a plainer copy of it.');
}

/** The origin of one of several findings on a line. Its comments go with the first alone. */
export function nth(origin: Origin, index: number): Origin {
  const { above, beside, ...bare } = origin;
  return index === 0 ? origin : bare;
}

/** A comment's words. A rule of dashes or hashes has none. */
export function commentText(line: string): string[] {
  const text = line.replace(/^\s*#+ ?|\s+#+\s*$/g, '').trimEnd();
  return /^[\s#=*_~-]*$/.test(text) ? [] : [text];
}
