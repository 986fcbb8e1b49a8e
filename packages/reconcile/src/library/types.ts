export type Json =
  null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** How to read and write one kind of resource. Its values must be plain JSON, to be stored. */
export interface Provider<Value = Json> {
  /** Any name without a colon. */
  readonly kind: string;
  /** A value that was there before the first apply is then `protected`, and not `pending`. */
  readonly precious?: boolean;
  /**
   * Gives `undefined` when it is absent. Throw when that cannot be told, and it is `unknown`.
   * Up to 16 reads are under way at once, and none during a write.
   */
  read(key: string): Value | undefined | Promise<Value | undefined>;
  /** Removes it when given `undefined`. Undo calls this with the value that was there before. */
  write(key: string, value: Value | undefined): unknown;
  /** Whether two values mean the same. By default they must be deeply equal. */
  same?(a: Value, b: Value): boolean;
}

/** A provider that reads many keys at once. If it has a `read` too, that is never called. */
export interface BatchProvider<Value = Json> extends Omit<Provider<Value>, 'read'> {
  /**
   * For each key, in order: its value, `undefined` when it is absent, or an `Error` when that cannot
   * be told. If this throws, or gives a list of another length, all of them are `unknown`.
   */
  readMany(keys: readonly string[]): Readings<Value> | Promise<Readings<Value>>;
}

export type Readings<Value = Json> = readonly (Value | undefined | Error)[];

export interface Declaration {
  readonly kind: string;
  readonly key: string;
  /** Plain JSON, of the type that the kind's provider takes, or `ABSENT`. */
  readonly value: unknown;
  /** If its write fails, that is reported, but neither stops nor fails the run. */
  readonly optional?: boolean;
}

/** In a plan, this is a prediction. */
export interface Result {
  readonly changed: boolean;
  /** A person's change stands in the way, so it is not as declared. */
  readonly left: boolean;
  /** Its write failed, or the run has stopped. */
  readonly failed: boolean;
}

/**
 * A list, or a function that declares. Awaiting a result does the work that was declared before it.
 * The function must do nothing else, as it runs several times: to plan, to act, and with made-up
 * results to learn what it could ever declare.
 */
export type Config =
  | readonly Declaration[]
  | ((declare: (declaration: Declaration) => PromiseLike<Result>) => void | Promise<void>);

export type State =
  | 'in-sync'
  /** Apply will make it so. */
  | 'pending'
  /** Someone removed it, and apply will put it back. */
  | 'missing'
  /** Someone changed it. Apply leaves it, like the next two, unless it is forced. */
  | 'drift'
  /** Someone changed it, and so did the config. */
  | 'conflict'
  | 'protected'
  /** No longer declared, and still there. Only `remove` takes it away. */
  | 'orphan'
  | 'unknown';

export interface Resource {
  /** `<kind>:<key>` */
  readonly identity: string;
  readonly state: State;
  /** Like the next two, `undefined` for an absence. */
  readonly declared?: Json;
  readonly actual?: Json;
  /** What the last apply made or found true. */
  readonly acknowledged?: Json;
  /** Why it is `unknown`. */
  readonly problem?: string;
}

export interface Plan {
  /** In the order of their declarations, and then the orphans. */
  readonly resources: readonly Resource[];
  /** Every declared resource is in sync. */
  readonly converged: boolean;
}

export type Status =
  /** Written, and then read back. */
  | 'changed'
  | 'unchanged'
  /** A person's change stands in the way, and the run was not forced. */
  | 'left'
  | 'unknown'
  | 'failed'
  /** A failure or the signal came first. */
  | 'unreached';

export interface Outcome {
  readonly identity: string;
  readonly status: Status;
  readonly problem?: string;
}

export interface Report {
  /** The run did all that it meant to. What apply leaves is no failure; what stops an undo is. */
  readonly ok: boolean;
  readonly outcomes: readonly Outcome[];
  /** What ended the run early, when it was no resource's failure. */
  readonly errors: readonly string[];
}

/** One write. A value is `undefined` where there was none. */
export interface Change {
  readonly identity: string;
  readonly before?: Json;
  readonly after?: Json;
}

/** An apply or a removal that changed something. */
export interface Run {
  /** In UTC, as in `2026-01-31T09:30:00Z`. */
  readonly when?: string;
  /** In the order in which they were made, less any that has been undone. */
  readonly changes: readonly Change[];
}

export interface RunOptions {
  /** Stops the run after the write in hand, with the journal saved. */
  readonly signal?: AbortSignal;
  /** Called before each write. */
  readonly onWrite?: (identity: string) => void;
}

export interface ApplyOptions extends RunOptions {
  /** Overwrites what apply would leave: all of it, or these identities. Undo brings it back. */
  readonly force?: boolean | readonly string[];
}

export interface RemoveOptions extends RunOptions {
  /** Removes it even though it has changed since the last apply. */
  readonly force?: boolean;
}

export interface UndoOptions extends RunOptions {
  /** Takes back only this identity's newest change, in place of the whole newest run. */
  readonly identity?: string;
  /** Goes on past a value that has changed since, having copied it to `<state>/archive`, and passes over a step that fails. */
  readonly force?: boolean;
}

/** Each method rejects with a `ReconcileError` when it cannot start. */
export interface Reconciler {
  /** Compares the three states of everything, and writes nothing. */
  plan(config: Config): Promise<Plan>;
  apply(config: Config, options?: ApplyOptions): Promise<Report>;
  /** Removes a resource that is an orphan of this config. It can be undone. */
  remove(config: Config, identity: string, options?: RemoveOptions): Promise<Report>;
  /**
   * Keeps a person's change, once the config has been given it: acknowledges that one resource, and
   * writes to none. While the config says anything else, it is `left`, and stays a person's.
   */
  accept(config: Config, identity: string): Promise<Report>;
  /** The runs that undo can take back, newest first. Writes nothing. */
  history(): Promise<readonly Run[]>;
  /** Takes back the newest run that changed something. Each call goes one further back. */
  undo(options?: UndoOptions): Promise<Report>;
}

export interface ReconcilerOptions {
  /** A folder for the journal, and for nothing else. It is made when first needed, with mode 700. */
  readonly state: string;
  readonly providers: readonly Provider<unknown>[];
}

/** The same, with providers of either sort. */
export interface MixedOptions extends Omit<ReconcilerOptions, 'providers'> {
  readonly providers: readonly (Provider<unknown> | BatchProvider<unknown>)[];
}
