export interface Location {
  /** Relative to the config repo. */
  readonly file: string;
  readonly line: number;
}

export function formatLocation({ file, line }: Location): string {
  return `${file}:${line}`;
}

/** What went wrong and what to do next. */
export interface Problem {
  readonly message: string;
  readonly remedy?: string;
  /** The last lines that a program printed, when they explain it. */
  readonly output?: string;
  /** Nothing is wrong: it lies in a folder that macOS guards, which an unattended run does not open. */
  readonly guarded?: boolean;
}

export interface Diagnostic extends Problem {
  readonly location?: Location;
  /** The word to point at, on the line of `location` or in the call that starts there. */
  readonly mark?: string;
  /** The line must not be shown. */
  readonly secret?: boolean;
  /** A value that the message repeats as `words`, which may be too little of it to judge by. */
  readonly echo?: { readonly name: string; readonly value: string; readonly words: string };
  /** The other side, when two lines disagree. */
  readonly related?: Location;
}

export type ErrorCode = 'config' | 'usage' | 'journal' | 'busy' | 'machine';

/** A failure that is expected and explained. Any other exception is a system error or a bug. */
export class NiwaError extends Error {
  override readonly name = 'NiwaError';
  readonly code: ErrorCode;
  readonly diagnostics: readonly Diagnostic[];

  constructor(code: ErrorCode, ...diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map(({ message }) => message).join('\n'));
    this.code = code;
    this.diagnostics = diagnostics;
  }
}

/** Whether it is a mistake in the config. */
export function isMistake(error: unknown): error is NiwaError {
  return error instanceof NiwaError && error.code === 'config';
}

/** Whether it only says that an unattended run has kept out of a guarded folder. */
export function isGuarded(error: unknown): error is NiwaError {
  return error instanceof NiwaError && error.diagnostics[0]?.guarded === true;
}

const SYSTEM_PROBLEMS: Readonly<Record<string, readonly [what: string, remedy: string]>> = {
  EACCES: ['permission denied', 'Check its owner and mode, and those of the folders above it.'],
  EPERM: [
    'not permitted',
    'On a Mac, give your terminal Full Disk Access in System Settings, or unlock the file.',
  ],
  ENOSPC: ['the disk is full', 'Free some space, then run niwa again.'],
  EROFS: ['the disk is read-only', 'Choose a place that can be written.'],
  ELOOP: ['its links go round in a circle', 'Repair the links on that path.'],
  ENAMETOOLONG: ['the name is too long', 'Choose a shorter one.'],
  ENOTDIR: ['a file stands where a folder is needed', 'Move that file out of the way.'],
  EISDIR: ['a folder stands where a file is needed', 'Move that folder out of the way.'],
};

export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'syscall' in error && 'code' in error
    ? String(error.code)
    : undefined;
}

/** Any exception, in words for a person. */
export function problemOf(error: unknown): Diagnostic {
  if (error instanceof NiwaError && error.diagnostics[0]) return error.diagnostics[0];
  if (!(error instanceof Error)) return { message: String(error) };
  const known = SYSTEM_PROBLEMS[systemCode(error) ?? ''];
  if (!known) return { message: error.message };
  const [what, remedy] = known;
  return { message: 'path' in error ? `${error.path}: ${what}` : what, remedy };
}

const MOST_OUTPUT = 2000;

/**
 * The end of a program's output, which is where it says what went wrong. The first line keeps its
 * indent, which may be a column. No word is cut, as half of a credential cannot be told for one.
 */
export function lastLines(output: string): string | undefined {
  const end = output.slice(-MOST_OUTPUT);
  const whole = end === output ? end : end.replace(/^.*\n(?=\s*\S)|^\S*\s(?=\s*\S)/, '');
  return (
    whole
      .trimEnd()
      .replace(/^\s*\n/, '')
      .split('\n')
      .slice(-8)
      .join('\n') || undefined
  );
}
