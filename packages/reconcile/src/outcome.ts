import {
  type Diagnostic,
  type Identity,
  type PlanItem,
  type Problem,
  type Result,
  UNCHANGED,
} from '@niwa/model';

/** What one apply did about one resource. `item` is how it stood just before. */
export interface Outcome {
  readonly item: PlanItem;
  readonly status:
    | 'applied'
    | 'in-sync'
    /** Drift, a conflict or a protected file, and not forced. */
    | 'left'
    /** The person said to skip it. */
    | 'passed'
    | 'skipped'
    | 'manual'
    | 'unknown'
    | 'failed'
    | 'unreached';
  readonly problem?: Problem;
  readonly note?: string;
  readonly version?: string;
  /** The plan did not show this work: only acting revealed it. */
  readonly unforeseen?: boolean;
  /** The failure was optional or inside `try`, so the run went on. */
  readonly tolerated?: boolean;
  /** The failure counts, but the run went on past it. */
  readonly alone?: boolean;
}

export interface ApplyReport {
  readonly outcomes: readonly Outcome[];
  readonly orphans: readonly Identity[];
  /** What kinds did or want done once the steps were over, such as a restart. */
  readonly notes: readonly string[];
  /** What ended the run early, when it was no step's failure. */
  readonly errors: readonly Diagnostic[];
  readonly interrupted: boolean;
  /** The journal entry that undo will take back, if anything changed. */
  readonly entry?: number;
  readonly ok: boolean;
}

export type Progress =
  | {
      readonly type: 'working';
      readonly identities: readonly Identity[];
      readonly mayPrompt: boolean;
      /** What is being done with them, when it is no step. */
      readonly doing?: string;
    }
  | { readonly type: 'settled'; readonly count: number };

export interface RunOptions {
  /** What history will call the run. */
  readonly verb?: string;
  /** Stops the run after the step in hand, with its bookkeeping done. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

/** The outcome for a resource that a run does not act on. */
export function untouched(item: PlanItem): Outcome {
  const { state, apply, problem, actual } = item;
  if (state === 'unknown' || state === 'skipped' || state === 'manual')
    return { item, status: state, problem };
  if (apply === 'acknowledge') return { item, status: 'in-sync', version: actual?.version };
  return { item, status: apply === 'leave' ? 'left' : 'passed' };
}

export function isFailure({ status, tolerated }: Outcome): boolean {
  return status === 'failed' && !tolerated;
}

/** Whether there is nothing left to do about it. */
export function isDone(outcome: Outcome | undefined): boolean {
  return ['applied', 'in-sync', 'skipped', 'manual'].includes(outcome?.status ?? '');
}

/** `carried` says that an earlier apply changed it, and did not do all that follows from that. */
export function resultOf(outcome: Outcome | undefined, carried = false): Result {
  const { status, version } = outcome ?? { status: 'passed' };
  if (status === 'failed' || status === 'unreached' || status === 'unknown') {
    return { changed: false, present: false, failed: true };
  }
  return {
    ...UNCHANGED,
    changed: carried || status === 'applied',
    left: status === 'left',
    version,
  };
}
