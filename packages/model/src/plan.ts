import type { Problem } from './diagnostic.ts';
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

export interface Plan {
  readonly items: readonly PlanItem[];
  readonly orphans: readonly Orphan[];
  readonly obsolete: readonly Obsolete[];
  /** Part of the config did not load. */
  readonly unloaded: boolean;
  /** What it could declare is not wholly known, so nothing was taken for an orphan. */
  readonly partial: boolean;
}
