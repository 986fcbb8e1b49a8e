import type { Diagnostic, Problem } from './diagnostic.ts';
import type { Acknowledgement, Actual, Declaration, Identity, Resource } from './resource.ts';
import type { State, Verdict } from './states.ts';

/** One declared resource: its three states and the verdict on them. */
export interface PlanItem extends Resource, Verdict<State> {
  readonly key: string;
  /** The winner, as it comes out on this machine. */
  readonly declared: Declaration;
  readonly actual?: Actual;
  readonly acknowledged?: Acknowledgement;
  /** Its last step was cut short or failed, and so is still to do. */
  readonly unfinished?: boolean;
  /** Why it is `unknown` or `skipped`. */
  readonly problem?: Problem;
  readonly lacks?: string;
  readonly notes: readonly string[];
}

/** Acknowledged and still there, but no longer declared. */
export interface Orphan {
  readonly identity: Identity;
  readonly actual: Actual;
  readonly acknowledged: Acknowledgement;
  /** It changed since it was acknowledged. */
  readonly edited: boolean;
  /** What it stood for is gone. */
  readonly dangles?: boolean;
}

/** An acknowledgement that apply drops without a word. */
export interface Obsolete {
  readonly identity: Identity;
  /** The resource that takes its place, which must be in sync first. */
  readonly successor?: Identity;
}

/** How a pass takes up the work that an earlier apply left under `if result.changed`. */
export interface Resumption {
  /** What that apply changed. Their results say `changed` once more. */
  readonly changed: ReadonlySet<Identity>;
  /** The commands that have already succeeded for those changes, and are not run again. */
  readonly ran: ReadonlySet<Identity>;
}

/** Something that could not be looked at, and so is not known to be in order. */
export interface Unread extends Diagnostic {
  /** A kind's name alone, when it is the kind's list that could not be had. */
  readonly identity: Identity;
}

export interface Plan {
  readonly resumption?: Resumption;
  readonly items: readonly PlanItem[];
  readonly orphans: readonly Orphan[];
  readonly obsolete: readonly Obsolete[];
  /** What would be an orphan, if it is still there. */
  readonly unreadOrphans?: readonly Unread[];
  /** Part of the config did not load. */
  readonly unloaded: boolean;
  /** What it could declare is not wholly known, so nothing was taken for an orphan. */
  readonly partial: boolean;
}
