// What the methods return, which is what `--json` prints. Fields and words may be added, but never changed.

/** How a declared resource stands. */
export type State =
  | 'in-sync'
  | 'pending'
  | 'missing'
  | 'drift'
  | 'conflict'
  | 'protected'
  | 'manual'
  | 'skipped'
  | 'unknown';

/** How a resource stands that no line declares. */
export type UndeclaredState = 'orphan' | 'unmanaged' | 'gone' | 'foreign';

/** An error or a warning. */
export interface Message {
  /** `file:line`, in the config repo. */
  readonly location: string | null;
  readonly message: string;
  /** The last lines that a program printed. */
  readonly output?: string;
  /** The other side, when two lines disagree. */
  readonly related?: string;
  readonly remedy: string | null;
}

/** Why a call could not be carried out. */
export interface Failure {
  readonly code: 'config' | 'usage' | 'journal' | 'busy' | 'machine';
  readonly diagnostics: readonly Message[];
  readonly message?: string;
}

/** One declared resource. Whatever looks like a credential is masked, here and in every report. */
export interface Item {
  /** A few words for a person, which may change between versions. */
  readonly detail: string | null;
  /** `kind:key`. */
  readonly identity: string;
  readonly location: string | null;
  readonly remedy?: string;
  readonly state: State;
  /** The module or host file that declares it. */
  readonly unit: string;
}

export interface PlanItem extends Item {
  readonly action: 'in-sync' | 'create' | 'change' | 'unchecked';
  readonly notes?: readonly string[];
}

export interface PlanReport {
  readonly items: readonly PlanItem[];
  /** Applied once and still there, but no longer declared. */
  readonly orphans: readonly string[];
  /** How many items are to be created or changed. */
  readonly pending: number;
  readonly resources: number;
  readonly unchecked: number;
}

/** Its `state` is how it stood just before. */
export interface AppliedItem extends Item {
  readonly outcome:
    | 'applied'
    | 'in-sync'
    | 'left'
    | 'passed'
    | 'skipped'
    | 'manual'
    | 'unknown'
    | 'failed'
    | 'unreached';
}

export interface ApplyReport {
  /** The run's `id` in the history, if it changed anything. */
  readonly entry: number | null;
  readonly errors: readonly Message[];
  readonly interrupted: boolean;
  readonly items: readonly AppliedItem[];
  readonly notes: readonly string[];
  readonly ok: boolean;
  readonly orphans: readonly string[];
  /** What `verify` found out of sync. Null when nothing was verified. */
  readonly unverified: readonly string[] | null;
}

/** Something that the machine says and the config does not. The last three fields come with an answer. */
export interface Proposal {
  readonly detail: string;
  readonly identity: string;
  /** The Luau that would say it. */
  readonly line: string | null;
  readonly location: string | null;
  readonly merges: boolean;
  /** `all` does not accept it. */
  readonly needsDecision: boolean;
  /** The file in the repo that it would be copied into. */
  readonly source: string | null;
  readonly state: State | UndeclaredState;
  readonly files?: readonly string[];
  readonly outcome?:
    | 'pulled'
    | 'merged'
    | 'removed'
    | 'kept'
    | 'never'
    | 'passed'
    | 'held'
    | 'failed';
  readonly reason?: string | null;
}

/** A pull that only lists has no `notes`, and no `ok` unless there are `errors`. */
export interface PullReport {
  /** What could not be read, and so may have more to pull. */
  readonly errors?: readonly Message[];
  readonly notes?: readonly string[];
  readonly proposals: readonly Proposal[];
  readonly ok?: boolean;
}

export interface UndoneStep {
  readonly detail: string;
  readonly entry: number;
  readonly identity: string;
  /** Undo stops at what is `edited`, unless it is forced. */
  readonly outcome: 'reversed' | 'kept' | 'irreversible' | 'edited' | 'failed' | 'unreached';
}

export interface UndoReport {
  readonly errors: readonly Message[];
  readonly interrupted: boolean;
  readonly notes: readonly string[];
  readonly ok: boolean;
  /** Newest first. */
  readonly steps: readonly UndoneStep[];
}

/** One package. Once a run is over, `to` is the version that was read back. */
export interface UpgradeItem {
  /** It was not asked for, but its tool moves it with one that was. */
  readonly beside: boolean;
  readonly detail: string | null;
  readonly from: string | null;
  readonly identity: string;
  /** Why undo cannot take an upgrade of it back, if it cannot. */
  readonly irreversible: string | null;
  /** Only a dry run leaves one `outdated`. What is `installed` is a new dependency. */
  readonly outcome:
    | 'outdated'
    | 'upgraded'
    | 'installed'
    | 'current'
    | 'held'
    | 'absent'
    | 'unknown'
    | 'failed'
    | 'unreached';
  /** An app's name, where its identity is a number. */
  readonly title?: string;
  readonly to: string | null;
}

export interface UpgradeReport {
  readonly dryRun: boolean;
  /** The run's `id` in the history, if anything moved. */
  readonly entry: number | null;
  readonly errors: readonly Message[];
  readonly interrupted: boolean;
  readonly items: readonly UpgradeItem[];
  readonly notes: readonly string[];
  readonly ok: boolean;
}

export interface HistoryReport {
  /** The runs that can be undone, newest first. */
  readonly applies: readonly {
    readonly id: number;
    readonly steps: readonly { readonly effect: string; readonly identity: string }[];
    readonly verb: string;
    readonly when: string | null;
  }[];
}

/** The three states are in a few words each, and null where there is none. */
export interface ExplainReport {
  readonly acknowledged: string | null;
  readonly actual: string | null;
  readonly declarations: readonly {
    readonly location: string | null;
    readonly role: 'wins' | 'agrees' | 'overridden';
    readonly unit: string;
    readonly value: string;
  }[];
  readonly declared: string | null;
  /** When it was last acknowledged. */
  readonly applied: string | null;
  /** The paths of its earlier versions. */
  readonly archived: readonly string[];
  readonly identity: string;
  readonly problem?: string;
  readonly remedy?: string;
  readonly state: State | UndeclaredState;
}

/** What a config can ask of a machine that the repo describes. */
export interface HostFacts {
  readonly arch: string;
  /** No stamp gives its `platform`, `arch` and `os`, so it is taken for a recent Mac. */
  readonly assumed: boolean;
  /** Such as `ubuntu`. Empty on a Mac, and where the stamp does not say. */
  readonly distro: string;
  readonly name: string;
  /** The version of macOS; empty off a Mac. */
  readonly os: string;
  readonly platform: string;
  readonly tags: readonly string[];
}

export interface CheckedHost extends HostFacts {
  readonly errors: readonly Message[];
  /** Null when the config does not load as this host. */
  readonly resources: number | null;
}

export interface CheckReport {
  /** Those of the hosts, each once, and those of the repo and the lock. */
  readonly errors: readonly Message[];
  /** Only with `allHosts`. If the repo describes none, this machine was checked. */
  readonly hosts?: readonly CheckedHost[];
  /** There is no error, and nothing is gone upstream. */
  readonly ok: boolean;
  readonly resources: number;
  /** That needs `luau-analyze` on `PATH`. */
  readonly typesChecked: boolean;
  /** Modules and files of the repo. */
  readonly unused: readonly string[];
  /** Only with `upstream`. By identity. */
  readonly upstream?: {
    readonly [identity: string]: {
      readonly detail?: string;
      /** A later version than the one that is installed or pinned. */
      readonly newer?: string;
      readonly status: 'there' | 'gone' | 'unreachable' | 'rate-limited';
    };
  };
  readonly warnings: readonly Message[];
}

/** Where a resource is changed. With no target, only `file` and `path` say anything. */
export interface EditReport {
  /** In the config repo: its source or template, or else the Luau file that declares it. */
  readonly file: string;
  readonly identity: string | null;
  /** Null when the whole file is meant. */
  readonly line: number | null;
  /** Where it is declared. */
  readonly location: string | null;
  /** The same file, from the root. */
  readonly path: string;
}

export interface DroppedItem {
  readonly detail: string | null;
  readonly identity: string;
  /** Where its line was. An orphan had none. */
  readonly location: string | null;
  /** What is `forgotten` is left on the machine, and what has `failed` keeps its line too. */
  readonly outcome: 'removed' | 'forgotten' | 'failed';
}

/** Of `remove` and of `forget`. */
export interface DropReport {
  readonly errors: readonly Message[];
  /** Those of the repo that were edited or deleted. */
  readonly files: readonly string[];
  readonly items: readonly DroppedItem[];
  readonly notes: readonly string[];
  readonly ok: boolean;
}

export interface Commit {
  /** Its first seven digits. */
  readonly id: string;
  readonly subject: string;
}

/** What a sync brings from the remote. */
export interface Incoming {
  /** Oldest first. */
  readonly commits: readonly Commit[];
  /** Stamps are left out. */
  readonly files: readonly {
    readonly change: 'added' | 'changed' | 'removed';
    readonly file: string;
  }[];
}

export interface SyncReport {
  /** Null when there was nothing new to apply, or the sync stopped before that. */
  readonly applied: ApplyReport | null;
  /** The commit that it made of what was uncommitted, by its subject. */
  readonly committed: string | null;
  /** Each resource that is unknown, and what stopped it once it had changed something. Failed steps are in `applied`. */
  readonly errors: readonly Message[];
  readonly incoming: Incoming;
  readonly interrupted: boolean;
  readonly notes: readonly string[];
  readonly ok: boolean;
  /** What an apply would still make true, or cannot read. Null when the sync stopped before it looked. */
  readonly pending: readonly string[] | null;
  readonly pushed: readonly Commit[];
  /** What was changed by hand and is not in the config. Null like `pending`. */
  readonly unpulled: readonly string[] | null;
  /** As in `origin/main`. */
  readonly upstream: string;
}
