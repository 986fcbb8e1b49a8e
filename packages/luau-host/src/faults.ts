import {
  type Diagnostic,
  formatLocation,
  isMistake,
  LIMITS,
  type Location,
  megabytes,
  NiwaError,
  problemOf,
  systemCode,
} from '@niwa/model';
import type { LimitReached } from './vm.ts';
import { splitLocation } from './wire.ts';

const MOST_MISTAKES = 100;

const LIMIT_PROBLEMS: Readonly<Record<LimitReached['limit'], Diagnostic>> = {
  time: {
    message: `the config ran for more than ${LIMITS.scriptMilliseconds / 1000} s, which is the time limit`,
    remedy: 'Look for a loop that never ends.',
  },
  memory: {
    message: `the config used more than ${megabytes(LIMITS.scriptMemoryBytes)}, which is the memory limit`,
    remedy: 'Look for a table or a string that grows without end.',
  },
  stack: {
    message: "the config's calls nest too deeply",
    remedy: 'Look for a function that calls itself without end.',
  },
};

/**
 * What went wrong in one pass. An error can only travel through Luau as text, so each one that the
 * host raises is filed under its text, to be itself again when it comes out at the other end.
 */
export class Faults {
  readonly #raised = new Map<string, unknown>();
  readonly #mistakes = new Map<string, Diagnostic>();
  /** The last name that the API did not have. Reading one is fine; calling it is the error. */
  #missing?: Diagnostic;

  /** The text to raise in Luau. */
  raise(thrown: unknown, location: Location | undefined): string {
    const cause = systemCode(thrown) ? new NiwaError('config', problemOf(thrown)) : thrown;
    const error = isMistake(cause)
      ? new NiwaError('config', ...cause.diagnostics.map((each) => ({ location, ...each })))
      : cause;
    const { message, location: at = location } = problemOf(error);
    const text = `${at ? `${formatLocation(at)}: ` : ''}${message}`.replaceAll('\0', '\\0');
    this.#raised.set(text, error);
    return text;
  }

  /** The error that a text from Luau stands for. */
  recall(text: string): unknown {
    const { location, rest } = splitLocation(text);
    const missing = this.#missing;
    const sameLine = location && missing?.location?.line === location.line;
    if (sameLine && /^attempt to (call a nil value|index nil)/.test(rest)) {
      return new NiwaError('config', missing);
    }
    return this.#raised.get(text) ?? new NiwaError('config', { message: rest, location });
  }

  missed(diagnostic: Diagnostic): void {
    this.#missing = diagnostic;
  }

  /** Notes a mistake and lets the pass go on, until there are too many to be of use. */
  note({ diagnostics }: NiwaError): void {
    for (const each of diagnostics) {
      this.#mistakes.set(`${each.location && formatLocation(each.location)} ${each.message}`, each);
    }
    if (this.#mistakes.size >= MOST_MISTAKES) this.throwIfAny();
  }

  noteLimit({ limit, where }: LimitReached): void {
    const { location } = splitLocation(where);
    this.note(new NiwaError('config', { ...LIMIT_PROBLEMS[limit], location }));
  }

  throwIfAny(): void {
    if (this.#mistakes.size > 0) throw new NiwaError('config', ...this.#mistakes.values());
  }
}
