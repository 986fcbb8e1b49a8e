import type {
  ApplyReport,
  CheckReport,
  DropReport,
  EditReport,
  ExplainReport,
  HistoryReport,
  Incoming,
  Message,
  PlanReport,
  PullReport,
  SyncReport,
  UndoReport,
  UpgradeReport,
} from './reports.ts';

/** JSON as Luau can say it: there is no null, and an empty object is the same as an empty list. */
export type Json = boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** A kind of resource of your own. A config declares one with `niwa.<name>(key, value)`. */
export interface CustomKind {
  /** Lower-case letters, digits and `_`, and no name that niwa has. */
  readonly name: string;
  /** `undefined` means absent. If it throws, the resource is `unknown`, and is not written. */
  read?(key: string): Json | undefined | Promise<Json | undefined>;
  /** In place of `read`: the values in the order of the keys, all of a plan's in one call. */
  readMany?(
    keys: readonly string[],
  ): readonly (Json | undefined)[] | Promise<readonly (Json | undefined)[]>;
  /** `undefined` takes it away. It counts only once a read shows it. Undo calls it with the earlier value. */
  write(key: string, value: Json | undefined): unknown;
  /** Whether two values mean the same. By default they must be equal. */
  same?(a: Json, b: Json): boolean;
  /** When its line is deleted, pull offers to take it away. Otherwise it keeps its last value. */
  readonly removable?: boolean;
}

export interface OpenOptions {
  /** The config repo. By default, `~/.config/niwa`. */
  readonly config?: string;
  readonly kinds?: readonly CustomKind[];
  /** The whole environment, in place of the process's. Its `HOME` decides where files and records go. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** A folder that holds a rehearsal machine, as with `--sandbox-dir`. The real one is not changed. */
  readonly sandbox?: string;
  readonly onWarning?: (warning: Message) => void;
}

export interface ApplyOptions {
  /** Overwrites what was changed by hand: all of it, or these identities, keys and paths. */
  readonly force?: boolean | readonly string[];
  /** Only this module or host file. */
  readonly only?: string;
  /** Applies a config that has uncommitted changes, which is otherwise refused. */
  readonly dirty?: boolean;
  /** For work that needs an administrator: `true` lets sudo ask, and `false` leaves it out. Without either, such a run is refused. */
  readonly privileged?: boolean;
  /** Goes on past a failed step, without whatever needs it. */
  readonly keepGoing?: boolean;
  /** Reads everything again afterwards. */
  readonly verify?: boolean;
  /** Stops the run after the step in hand. */
  readonly signal?: AbortSignal;
}

/** With no answer among these, pull only lists its proposals. */
export interface PullOptions {
  /** Accepts every proposal that needs no decision. */
  readonly all?: boolean;
  /** Takes the machine's side for these. */
  readonly targets?: readonly string[];
  /** Removes these orphans. */
  readonly remove?: readonly string[];
  /** The module that new lines go to. */
  readonly to?: string;
  /** New lines go to this machine's host file, and so do changed values, as overrides. */
  readonly host?: boolean;
  /** Never proposes these again. */
  readonly never?: readonly string[];
  /** Lets sudo ask. Without it, a removal that needs an administrator is not made. */
  readonly privileged?: boolean;
  readonly signal?: AbortSignal;
}

export interface RemoveOptions {
  /** Lets sudo ask. Without it, what needs an administrator is not removed, and keeps its line. */
  readonly privileged?: boolean;
  readonly signal?: AbortSignal;
}

export interface UndoOptions {
  /** Only this resource's last change, in place of the last run. */
  readonly target?: string;
  /** Goes on past what has changed since. That is archived first. */
  readonly force?: boolean;
  /** Lets sudo ask. Without it, undo stops at a step that needs an administrator. */
  readonly privileged?: boolean;
  readonly signal?: AbortSignal;
}

export interface UpgradeOptions {
  /** Only these packages, in place of all that are declared. */
  readonly names?: readonly string[];
  /** Only says what would move. */
  readonly dryRun?: boolean;
  /** As for `apply`. App Store apps need an administrator. */
  readonly privileged?: boolean;
  readonly signal?: AbortSignal;
}

export interface CheckOptions {
  /** Runs the config as each host file and stamp describes, in place of this machine. */
  readonly allHosts?: boolean;
  /** What is not pinned is an error, and so is a pin that no host uses. */
  readonly locked?: boolean;
  /** Asks whether each package, release and module can still be had. */
  readonly upstream?: boolean;
}

export interface SyncOptions {
  /** Is asked before incoming changes reach the repo, and before any command of theirs runs. Anything but `true` calls the sync off. */
  readonly accept?: (incoming: Incoming) => boolean | Promise<boolean>;
  /** As for `apply`. */
  readonly privileged?: boolean;
  /** As for `apply`. */
  readonly keepGoing?: boolean;
  readonly signal?: AbortSignal;
}

/** Each call reads the config and the machine afresh. Calling one that writes is consent, as `--yes` is. */
export interface Niwa {
  plan(): Promise<PlanReport>;
  apply(options?: ApplyOptions): Promise<ApplyReport>;
  pull(options?: PullOptions): Promise<PullReport>;
  /** Deletes these resources' lines, and takes them off the machine. */
  remove(targets: readonly string[], options?: RemoveOptions): Promise<DropReport>;
  /** Deletes their lines and their acknowledgements, and leaves the machine alone. */
  forget(targets: readonly string[]): Promise<DropReport>;
  undo(options?: UndoOptions): Promise<UndoReport>;
  upgrade(options?: UpgradeOptions): Promise<UpgradeReport>;
  /** Looks for mistakes in the config. It needs no journal and no secret. */
  check(options?: CheckOptions): Promise<CheckReport>;
  history(): Promise<HistoryReport>;
  /** `target` is an identity, a key, a path, or part of one. */
  explain(target: string): Promise<ExplainReport>;
  /** Says which file and line to edit, for a target as `explain` takes it. It starts no editor. */
  edit(target?: string): Promise<EditReport>;
  sync(options?: SyncOptions): Promise<SyncReport>;
}
