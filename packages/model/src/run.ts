import type { Kind } from './kind.ts';
import type { Declaration, Identity } from './resource.ts';

/** What a config can learn about something that it declared. */
export interface Result {
  readonly changed: boolean;
  readonly present: boolean;
  readonly failed: boolean;
  readonly version?: string;
  /** A person's change stands in the way. */
  readonly left?: boolean;
}

/** The result of a declaration that calls for no work. */
export const UNCHANGED: Result = { changed: false, present: true, failed: false };

/** Does nothing until it is awaited; in a pass that acts, that does all the work queued so far. */
export type LazyResult = PromiseLike<Result>;

export function lazyResult<T = Result>(read: () => Promise<T>): PromiseLike<T> {
  let result: Promise<T> | undefined;
  return {
    // biome-ignore lint/suspicious/noThenProperty: a promise would start the work unasked.
    then(resolve, reject) {
      result ??= read();
      return result.then(resolve, reject);
    },
  };
}

/** One result for a call that declares several resources. */
export function mergeResults(results: readonly LazyResult[]): LazyResult {
  return lazyResult(async () => {
    const all = await Promise.all(results);
    return {
      changed: all.some(({ changed }) => changed),
      present: all.every(({ present }) => present),
      failed: all.some(({ failed }) => failed),
    };
  });
}

/**
 * Why a config is running. `check` reads nothing, `plan` predicts, `apply` acts, and `new-machine`
 * pretends that nothing exists yet, to learn everything that the config could declare.
 */
export type Pass = 'check' | 'plan' | 'apply' | 'new-machine';

export interface Run {
  readonly pass: Pass;
  declare(declaration: Declaration): LazyResult;
  /** Does the work queued so far. Call it before looking at the machine. */
  settle(): Promise<void>;
  /** Contains the failure of any step that `body` declares, and then gives `undefined`. */
  attempt<T>(body: () => Promise<T>): Promise<T | undefined>;
  /** Whether all that `body` declares came true. A failure in it is thrown on. */
  whole(body: () => Promise<unknown>): Promise<boolean>;
  /** In a pass that does not read the journal, nothing is. */
  isAcknowledged(identity: Identity): boolean;
  /** Adds a kind of the config's own. */
  define(kind: Kind): void;
  /** Does all that is left to do. A config whose own kinds need it to be running ends with this. */
  close(): Promise<void>;
  /** Says that part of the config did not load, so that no removal is offered. */
  markPartial(): void;
}

/** A config is a program, and runs once for each pass. Luau is one way to write it. */
export type Config = (run: Run) => void | Promise<void>;
