// What the engine hands a kind, and what it gets back.
import type { Problem } from './diagnostic.ts';
import type { Archive, Writer } from './ports.ts';
import type { Acknowledgement, Actual, Claim, Declaration, Identity } from './resource.ts';
import type { CredentialScan } from './secret.ts';
import type { Effect, Step } from './step.ts';
import type { Value } from './value.ts';

/** A resource to be read, with what the config and the journal say of it. */
export interface Lookup<Spec extends Value = Value> {
  readonly identity: Identity;
  readonly key: string;
  readonly declared?: Claim<Spec>;
  readonly acknowledged?: Acknowledgement<Spec>;
  /** Its last step was cut short or failed. The kind must do the whole step again, whatever is there. */
  readonly unfinished?: boolean;
}

export interface ReadOptions {
  /** A write or a verification hangs on the answer, so no hint or cache will do. */
  readonly fresh: boolean;
  /** Secrets' values may be read. */
  readonly reveal?: boolean;
  readonly acknowledged: ReadonlyMap<Identity, Acknowledgement>;
  /** The resources whose last step was cut short or failed. */
  readonly unfinished?: ReadonlySet<Identity>;
}

export interface Change<A extends Actual = Actual> extends Lookup<A['spec']> {
  readonly declared: Declaration<A['spec']>;
  readonly actual?: A;
  /** It is to be taken away, and `declared` only repeats what was acknowledged. */
  readonly removal?: boolean;
  /** The digest under which the engine has archived the actual's `content`. */
  readonly archived?: string;
}

export interface PreparedChange<A extends Actual = Actual> extends Change<A> {
  readonly effect: Effect;
}

export interface Reversal<A extends Actual = Actual> extends Pick<Lookup, 'unfinished'> {
  readonly key: string;
  readonly step: Step<A['spec']>;
  readonly actual?: A;
  /** What is there is no longer what the step made, so it is a person's. */
  readonly edited: boolean;
  /** The digest under which the engine has archived what is there. */
  readonly archived?: string;
}

/** A kind's word on one change. The engine looks for itself before it believes a success. */
export type Attempt =
  | {
      readonly status: 'tried';
      readonly note?: string;
      readonly made?: Claim;
      /** Of an undo: the kind has read back the very bytes that were archived before the step. */
      readonly restored?: boolean;
    }
  /** Nothing was touched, on purpose. */
  | { readonly status: 'needless'; readonly note?: string; readonly made?: Claim }
  /** An earlier failure in the batch came first. */
  | { readonly status: 'untried' }
  /** `failed` stops the run; `blocked` lets the rest of it go on. */
  | {
      readonly status: 'failed' | 'blocked';
      readonly problem: Problem;
      /** It is certain that nothing was changed. */
      readonly untouched?: boolean;
      /** Its tool ran to its end, and reading shows what is wrong, so it is not marked `unfinished`. */
      readonly ranToEnd?: boolean;
      /** Nothing later can depend on it, so the run goes on, and fails at its end. */
      readonly alone?: boolean;
    };

/** A change that is left out counts as `tried`. */
export type Attempts<T> = ReadonlyMap<T, Attempt> | undefined;

export interface Tools {
  readonly writer: Writer;
  readonly archive: Archive;
  /** For what a kind keeps by itself, such as a log. */
  readonly scan?: CredentialScan;
  /** Aborted when the person interrupts. */
  readonly signal?: AbortSignal;
  /** The person has said to go on regardless. */
  readonly force?: boolean;
}

export interface ApplyTools extends Tools {
  /** Durably replaces the recorded effect of a change that turns out to need another course. */
  amend(change: Change, effect: Effect): Promise<void>;
  /** Says that one change of a slow batch is over, for whoever is watching. */
  advance?(change: Change): void;
}
