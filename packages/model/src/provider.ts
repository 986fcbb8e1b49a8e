import { lastLines, type Problem, problemOf } from './diagnostic.ts';
import type { Archive, Command, Writer } from './ports.ts';
import {
  type Acknowledgement,
  type Actual,
  type Claim,
  type Declaration,
  type Identity,
  identicalClaims,
  type Observation,
} from './resource.ts';
import type { Sighting, Suggestion } from './rewrite.ts';
import type { Effect, Step } from './step.ts';

/** Something on the machine that only one resource can have. */
export interface Place {
  /** Segments joined by `/`, already folded the way the machine folds them. */
  readonly at: string;
  /**
   * What lies below: `owned` can belong to nobody else, and `replaced` is only pushed aside.
   * `parts` is owned too, and whoever comes to have a part has taken over from the whole.
   */
  readonly contents?: 'owned' | 'parts' | 'replaced';
  /** Whoever else is there is this same thing under another name, which is no conflict. */
  readonly aliased?: boolean;
}

export interface Subject {
  readonly identity: Identity;
  readonly key: string;
  readonly declared?: Claim;
  readonly acknowledged?: Acknowledgement;
}

export interface Looking {
  /** A write or a verification hangs on the answer, so no hint or cache will do. */
  readonly fresh: boolean;
  /** Secrets' values may be read. */
  readonly reveal?: boolean;
  readonly acknowledged: ReadonlyMap<Identity, Acknowledgement>;
}

export interface Change<A extends Actual = Actual> extends Subject {
  readonly declared: Declaration;
  readonly actual?: A;
  /** It is to be taken away, and `declared` only repeats what was acknowledged. */
  readonly removal?: boolean;
  /** The digest under which the engine has archived the actual's `content`. */
  readonly archived?: string;
}

export interface PreparedChange<A extends Actual = Actual> extends Change<A> {
  readonly effect: Effect;
}

export interface Reversal<A extends Actual = Actual> {
  readonly key: string;
  readonly step: Step;
  readonly actual?: A;
  /** What is there is no longer what the step made, so it is a person's. */
  readonly edited: boolean;
  /** The digest under which the engine has archived what is there. */
  readonly archived?: string;
}

/** A provider's word on one change. The engine looks for itself before it believes a success. */
export type Attempt =
  | { readonly status: 'tried'; readonly note?: string; readonly made?: Claim }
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
      /** Nothing later can depend on it, so the run goes on, and fails at its end. */
      readonly alone?: boolean;
    };

/** A change that is left out counts as `tried`. */
export type Attempts<T> = ReadonlyMap<T, Attempt> | undefined;

export interface Tools {
  readonly writer: Writer;
  readonly archive: Archive;
  /** Aborted when the person interrupts. */
  readonly signal?: AbortSignal;
  /** The person has said to go on regardless. */
  readonly force?: boolean;
}

export interface ApplyTools extends Tools {
  /** Durably replaces the recorded effect of a change that turns out to need another course. */
  amend(change: Change, effect: Effect): Promise<void>;
}

/** Both sides of a change as bytes, for a diff. A side too large to show is left out. */
export interface Sides {
  readonly actual?: Uint8Array;
  readonly declared?: Uint8Array;
}

/** Everything that the engine needs to know about one kind of resource. */
export interface Provider<A extends Actual = Actual> {
  readonly kind: string;
  /** The most changes in one call of `apply` or `reverse`. Unlimited when absent. */
  readonly batchSize?: number;
  readonly macOnly?: boolean;
  /** Its programs may ask for a password, so nothing may be drawn over the terminal. */
  readonly mayPrompt?: boolean;
  /** It keeps inside a sandbox by itself. Other kinds are only recorded there. */
  readonly rehearses?: boolean;
  /** Only a person can make it true. */
  readonly byHand?: boolean;
  /** It is something done, not a state, so that only its own word can say that it worked. */
  readonly momentary?: boolean;
  /** Its steps can be undone, but nothing of it is acknowledged. */
  readonly untracked?: boolean;

  /** The one spelling of a key. Must accept any text. */
  normalise?(key: string): string;
  /** The key that a short form stands for on the command line. */
  expand?(shorthand: string): string | undefined;
  occupies?(key: string, claim: Claim): Place;
  /** What a declaration comes to on this machine, just now. If this throws, it is unknown. */
  resolve?(
    declaration: Declaration,
    acknowledged: Acknowledgement | undefined,
    looking: Looking,
  ): Resolved | Promise<Resolved>;
  /** Whether making this true may put a program on `PATH`. */
  provides?(declaration: Declaration, program: string): boolean;
  /** Gets what the config needs in order to load whole. Says whether it got anything. */
  fetch?(declaration: Declaration, writer: Writer): Promise<boolean>;
  /** Whether what is declared can still be had, by key. */
  upstream?(declarations: readonly Declaration[]): Promise<ReadonlyMap<string, Upstream>>;

  /** One answer for each subject, in order. */
  observe(subjects: readonly Subject[], looking: Looking): Promise<Observation<A>[]>;
  /** Whether `state` satisfies `claim`. When absent, the two must be identical. */
  holds?(claim: Claim, state: Claim, subject: Pick<Subject, 'key' | 'acknowledged'>): boolean;
  /** Whether replacing it unasked could destroy a person's work. */
  precious?(actual: A): boolean;
  /** Whether an orphan can be removed. One that cannot only loses its acknowledgement. */
  removable?(key: string, actual: A): boolean;

  /** A few words on any of the three states. */
  describe?(claim: Claim, key: string): string;
  /** A few words on what applying would change, when two descriptions would not say it. */
  summarise?(change: Change<A>): string | undefined;
  sides?(change: Change<A>): Sides | undefined;

  /** Archives what the change will displace and says how to undo it. Changes nothing else. */
  prepare?(change: Change<A>, archive: Archive): Effect;
  apply(changes: readonly PreparedChange<A>[], tools: ApplyTools): Promise<Attempts<Change<A>>>;
  /** Takes orphans away, such that `reverse` can bring them back. */
  remove?(changes: readonly PreparedChange<A>[], tools: ApplyTools): Promise<Attempts<Change<A>>>;
  /** Puts back what each step found. Without this, a kind's steps are irreversible. */
  reverse?(reversals: readonly Reversal<A>[], tools: Tools): Promise<Attempts<Reversal<A>>>;
  /** Clears what a step that failed or was cut short left lying about. */
  tidy?(key: string, step: Step, writer: Writer): void;
  /**
   * Runs once after all of a run's steps, even a failed run's, and returns notes for the person.
   * Kinds that have the same function share one call of it.
   */
  finish?(steps: readonly Step[], writer: Writer): Promise<readonly string[]>;
  /** What a person has put on the machine or changed there. With `all`, what a new config starts from. */
  enumerate?(all: boolean): Promise<Sighting<A>[]>;
  /** Notes how things stand, and returns a function that tells what has changed since. */
  watch?(
    scopes: readonly string[],
    declared: readonly string[],
  ): Promise<() => Promise<Sighting<A>[]>>;
  /** Nothing, when there is nothing to propose. `declared` is absent for a new line. */
  toSource?(
    subject: Subject & Sighting<A> & { readonly declared?: Declaration },
    acknowledged: Looking['acknowledged'],
  ): Promise<Suggestion | undefined>;
  /** The better spelling of a string in a declaration's call, if it has one. */
  respell?(text: string, declared: Declaration): string | undefined;
  /** Resources of one family belong in one module. When absent, the kind is the family. */
  family?(key: string): string;
  /** Ends each writing run, to keep what `toSource` and `enumerate` will compare with. */
  remember?(memory: Memory, writer: Writer): Promise<void>;
}

export interface Resolved {
  readonly declared: Declaration;
  readonly notes?: readonly string[];
}

/** Only an answer that says so makes a thing `gone`. */
export interface Upstream {
  readonly status: 'there' | 'gone' | 'unreachable' | 'rate-limited';
  readonly detail?: string;
  /** A later version than the one that is installed or pinned. */
  readonly newer?: string;
}

export interface Memory {
  /** The keys that the run changed, or whose proposals were refused. */
  readonly settled: readonly string[];
  /** Of this kind, by key. */
  readonly acknowledged: ReadonlyMap<string, Acknowledgement>;
}

export function holds(
  provider: Provider,
  claim: Claim,
  state: Claim,
  subject: Pick<Subject, 'key' | 'acknowledged'>,
): boolean {
  return provider.holds ? provider.holds(claim, state, subject) : identicalClaims(claim, state);
}

/** Whether two claims make the same thing true. */
export function equivalent(provider: Provider, key: string, a: Claim, b: Claim): boolean {
  return holds(provider, a, b, { key }) && holds(provider, b, a, { key });
}

/** Attempts each piece of work in order. After a failure, the rest are left untried. */
export async function inTurn<T>(
  work: readonly T[],
  attempt: (each: T) => Attempt | Promise<Attempt>,
): Promise<Map<T, Attempt>> {
  const attempts = new Map<T, Attempt>(work.map((each) => [each, { status: 'untried' }]));
  for (const each of work) {
    try {
      attempts.set(each, await attempt(each));
    } catch (error) {
      attempts.set(each, { status: 'failed', problem: problemOf(error) });
    }
    const last = attempts.get(each);
    if (last?.status === 'failed' && !last.alone) break;
  }
  return attempts;
}

export const NO_RIGHTS: Problem = {
  message: "it needs an administrator's rights, and sudo did not grant them",
  remedy: 'Run niwa in a terminal, where sudo can ask, or pass over it with --no-privileged.',
};

/** Runs commands in order until one fails. Lacking the rights for one does not stop the run. */
export async function runAll(writer: Writer, commands: readonly Command[]): Promise<Attempt> {
  for (const command of commands) {
    const { denied, failure, stderr } = await writer.run(command);
    if (denied) return { status: 'blocked', problem: NO_RIGHTS };
    if (failure)
      return { status: 'failed', problem: { message: failure, output: lastLines(stderr) } };
  }
  return { status: 'tried' };
}
