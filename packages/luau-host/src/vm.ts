/** Source text, which reaches the script compiled, or as the message of its syntax error. */
export interface Chunk {
  readonly name: string;
  readonly source: Uint8Array | string;
}

/** A string here holds no NUL. Anything richer crosses as a chunk that builds it. */
export type Primitive = undefined | boolean | number | string | Chunk;

/** Answers the prelude's one host function. An exception ends the VM, past any `pcall`. */
export type Host = (
  operation: string,
  payload: string,
) => readonly Primitive[] | Promise<readonly Primitive[]>;

export interface Limits {
  readonly memoryBytes: number;
  /** Asked often while the script runs. */
  outOfTime(): boolean;
}

/** The script ran past a limit. `where` is the prelude's word on the line that it had reached. */
export class LimitReached extends Error {
  readonly limit: 'time' | 'memory' | 'stack';
  readonly where: string;

  constructor(limit: LimitReached['limit'], where = '') {
    super(`the script ran out of ${limit}`);
    this.limit = limit;
    this.where = where;
  }
}

/**
 * Runs a prelude in a fresh Luau VM. The prelude is given the host function and returns two
 * functions: the first is the program, and the second says where the script is.
 * This is all that the rest of the package knows of the engine.
 */
export type RunVm = (prelude: Chunk, host: Host, limits: Limits) => Promise<void>;
