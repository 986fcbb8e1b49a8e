import type { Acknowledgement, Entry, Identity } from '@niwa/model';

export const SCHEMA = 1;

/** The acknowledged state, the runs that led to it, and the proposals answered "never". */
export interface Journal {
  readonly acknowledged: Map<Identity, Acknowledgement>;
  /** Oldest first. */
  readonly applies: Entry[];
  readonly declined: Set<string>;
  /** The resources whose last step was cut short or failed, and so has to be done again. */
  readonly unfinished: Set<Identity>;
  /** What an apply changed before it fell short. A config may have more to do because of these. */
  readonly carried: Set<Identity>;
  /** The resources whose records hold a secret, and so are stored sealed. The list itself is not stored. */
  readonly confidential: Set<Identity>;
  /** The last intent log that was folded in, so that a crash cannot fold one in twice. */
  log?: string;
  /** Top-level fields that this version does not know, kept for the one that does. */
  readonly unknown: Readonly<Record<string, unknown>>;
}

export function emptyJournal(): Journal {
  return {
    acknowledged: new Map(),
    applies: [],
    declined: new Set(),
    unfinished: new Set(),
    carried: new Set(),
    confidential: new Set(),
    unknown: {},
  };
}

/** UTC to the second, as every time in the journal is written. */
export function timestamp(date: Date): string {
  return date.toISOString().replace(/\.\d+/, '');
}
