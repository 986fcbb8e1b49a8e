import type { Archive, Content, Writer } from './ports.ts';
import {
  type Acknowledgement,
  type Actual,
  type Claim,
  type Declaration,
  identicalClaims,
  type Observation,
} from './resource.ts';
import type { Sighting, Suggestion } from './rewrite.ts';
import type { CredentialScan } from './secret.ts';
import type { Effect, Step } from './step.ts';
import type { Upgrading } from './upgrade.ts';
import type { Value } from './value.ts';
import type {
  ApplyTools,
  Attempts,
  Change,
  Lookup,
  PreparedChange,
  ReadOptions,
  Reversal,
  Tools,
} from './work.ts';

/** Something on the machine that only one resource can have. */
export interface Place {
  /** Segments joined by `/`, already folded the way the machine folds them. */
  readonly at: string;
  /**
   * What lies below: `owned` can belong to nobody else, and `replaced` is only pushed aside.
   * `parts` is owned too, and whoever comes to have a part has taken over from the whole.
   */
  readonly contents?: 'owned' | 'parts' | 'replaced';
  /** The place of the thing that this is a part of. Whoever has a part has taken over from the whole. */
  readonly whole?: string;
  /** Whoever else is there is this same thing under another name, which is no conflict. */
  readonly aliased?: boolean;
  /** The inode of what is there now. Two spellings of one `at` are two things on a disk that tells cases apart. */
  readonly inode?: () => number | undefined;
}

/** Both sides of a change as bytes, for a diff. A side too large to show is left out. */
export interface Sides {
  readonly actual?: Uint8Array;
  readonly declared?: Uint8Array;
  /** Every secret has been taken out of both. Without this, what holds one is not shown. */
  readonly masked?: boolean;
}

export interface Resolved<Spec extends Value = Value> {
  readonly declared: Declaration<Spec>;
  readonly notes?: readonly string[];
}

/** Only an answer that says so makes a thing `gone`. */
export interface Upstream {
  readonly status: 'there' | 'gone' | 'unreachable' | 'rate-limited';
  readonly detail?: string;
  /** A later version than the one that is installed or pinned. */
  readonly newer?: string;
}

export interface Memory<Spec extends Value = Value> {
  /** The keys that the run changed, or whose proposals were refused. */
  readonly settled: readonly string[];
  /** Of this kind, by key. */
  readonly acknowledged: ReadonlyMap<string, Acknowledgement<Spec>>;
  /** Says what must not be kept. */
  readonly scan?: CredentialScan;
}

export interface Naming<Spec extends Value> {
  /** The one spelling of a key. Must accept any text. */
  normalise?(key: string): string;
  /** The key that a short form stands for on the command line. */
  expand?(shorthand: string): string | undefined;
  /** The other way round, for completion. */
  shorten?(key: string): string | undefined;
  /** `claim` is absent for something that is only being asked about. */
  occupies?(key: string, claim: Claim<Spec> | undefined): Place;
}

export interface Reading<Spec extends Value, A extends Actual<Spec>> {
  /** What a declaration comes to on this machine, just now. If this throws, it is unknown. */
  resolve?(
    declaration: Declaration<Spec>,
    acknowledged: Acknowledgement<Spec> | undefined,
    options: ReadOptions,
  ): Resolved<Spec> | Promise<Resolved<Spec>>;
  /** One answer for each lookup, in order. If this throws, all are unknown. */
  observe(lookups: readonly Lookup<Spec>[], options: ReadOptions): Promise<Observation<A>[]>;
  /** Whether `state` satisfies `claim`. When absent, the two must be identical. */
  holds?(
    claim: Claim<Spec>,
    state: Claim<Spec>,
    lookup: Pick<Lookup<Spec>, 'key' | 'acknowledged'>,
  ): boolean;
  /** Whether replacing it unasked could destroy a person's work. */
  precious?(actual: A): boolean;
  /** The path that what is there now only stands for, and without which it leads nowhere. */
  leadsTo?(key: string): string | undefined;
  /** Whether what a claim puts on the machine holds a secret, and so must be sealed when archived. */
  bearsSecret?(claim: Claim<Spec>): boolean;
}

export interface Writing<Spec extends Value, A extends Actual<Spec>> {
  /** The most changes in one call of `apply` or `reverse`. Unlimited when absent. */
  readonly batchSize?: number;
  /** Its programs may ask for a password, so nothing may be drawn over the terminal. */
  readonly mayPrompt?: boolean;
  /** The same, for a kind of which only some resources need an administrator. */
  mayPromptFor?(claim: Claim<Spec>): boolean;
  /**
   * An outside program makes its steps, so one that is cut short or fails may leave something that
   * reads as whole. The engine then marks the resource `unfinished` until a step of it has succeeded.
   */
  readonly nonAtomic?: boolean;
  /** It keeps inside a sandbox by itself. Other kinds are only recorded there. */
  readonly rehearses?: boolean;
  /** Whether making this true may put a program on `PATH`. */
  provides?(declaration: Declaration<Spec>, program: string): boolean;
  /** Whether making this true cannot work without that earlier resource. */
  needs?(declaration: Declaration<Spec>, earlier: Declaration): boolean;
  /** Gets what the config needs in order to load whole. Says whether it got anything. */
  fetch?(declaration: Declaration<Spec>, writer: Writer): Promise<boolean>;
  /** Says how to undo a change. It may archive more than the actual's `content`, and changes nothing else. */
  prepare?(change: Change<A>, archive: Archive): Effect;
  apply(changes: readonly PreparedChange<A>[], tools: ApplyTools): Promise<Attempts<Change<A>>>;
  /** Whether an orphan can be removed. One that cannot only loses its acknowledgement. */
  removable?(key: string, actual: A): boolean;
  /** Takes orphans away, such that `reverse` can bring them back. */
  remove?(changes: readonly PreparedChange<A>[], tools: ApplyTools): Promise<Attempts<Change<A>>>;
  /** Puts back what each step found. Without this, a kind's steps are irreversible. */
  reverse?(reversals: readonly Reversal<A>[], tools: Tools): Promise<Attempts<Reversal<A>>>;
  /** An acknowledgement is about to be dropped, while the thing stays. Keeps what must outlive it. */
  forget?(key: string, acknowledged: Claim<Spec>, writer: Writer): Promise<void>;
  /** Clears what a step that failed or was cut short left lying about. */
  tidy?(key: string, step: Step<Spec>, writer: Writer): void | Promise<void>;
  /**
   * Runs once after all of a run's steps, even a failed run's, and returns notes for the person.
   * Kinds that have the same function share one call of it.
   */
  finish?(steps: readonly Step[], writer: Writer): Promise<readonly string[]>;
}

export interface Showing<Spec extends Value, A extends Actual<Spec>> {
  /** A few words on any of the three states. */
  describe?(claim: Claim<Spec>, key: string): string;
  /** A few words on what applying would change, when two descriptions would not say it. */
  summarise?(change: Change<A>): string | undefined;
  /** Called only when a person has asked for a diff, so it may read secrets in order to mask them. */
  sides?(change: Change<A>): Sides | undefined | Promise<Sides | undefined>;
  /** A person's value as the archive keeps it, where there is no `content`. By default, its spec. */
  copy?(actual: A): Content | undefined;
}

export interface Pulling<Spec extends Value, A extends Actual<Spec>> {
  /** What a person has put on the machine or changed there. With `all`, what a new config starts from. */
  enumerate?(all: boolean): Promise<Sighting<A>[]>;
  /** What has appeared next to these declarations of its own, or has taken their place. */
  newcomers?(
    declarations: readonly Declaration<Spec>[],
    occupantAt: (place: Place) => Declaration | undefined,
  ): Promise<Sighting<A>[]>;
  /** Notes how things stand, and returns a function that tells what has changed since. */
  watch?(
    scopes: readonly string[],
    declared: readonly string[],
  ): Promise<() => Promise<Sighting<A>[]>>;
  /** Nothing, when there is nothing to propose. `declared` is absent for a new line. */
  toSource?(
    found: Lookup<Spec> &
      Sighting<A> &
      Pick<ReadOptions, 'reveal'> & { readonly declared?: Declaration<Spec> },
    acknowledged: ReadOptions['acknowledged'],
  ): Promise<Suggestion | undefined>;
  /** The better spelling of a string in a declaration's call, if it has one. */
  respell?(text: string, declared: Declaration<Spec>): string | undefined;
  /** Resources of one family belong in one module. When absent, the kind is the family. */
  family?(key: string): string;
  /** Ends each writing run, to keep what `toSource` and `enumerate` will compare with. */
  remember?(memory: Memory<Spec>, writer: Writer): Promise<void>;
}

/** A question that the system may put to the person. */
export interface Dialog {
  /** What raises it. One that reading raises, writing may raise too. */
  readonly on: 'read' | 'write';
  /** A sentence on what will be asked. */
  readonly notice: string;
}

/** All that the engine knows of one kind of resource. `docs/architecture.md` gives the order of the calls. */
export interface Kind<Spec extends Value = Value, A extends Actual<Spec> = Actual<Spec>> {
  readonly name: string;
  /** Where it exists. On any other system its resources are skipped. When absent, everywhere. */
  readonly platforms?: readonly ('darwin' | 'linux')[];
  /** The shape of all three states. No hook is handed a claim from the journal that lacks it. */
  readonly spec: { safeParse(stored: unknown): { success: true; data: Spec } | { success: false } };
  /** Only a person can make it true. */
  readonly byHand?: boolean;
  /** It is something done, not a state, so that only its own word can say that it worked. */
  readonly momentary?: boolean;
  /** Its steps can be undone, but nothing of it is acknowledged. */
  readonly untracked?: boolean;
  /** The engine gives notice of it first, and never lets it come up when nobody is there. */
  readonly dialog?: Dialog;
  /** No config has ever been able to give a kind of its own this name. Any other kind gives way to one. */
  readonly reserved?: boolean;

  readonly identity?: Naming<Spec>;
  readonly read: Reading<Spec, A>;
  readonly write: Writing<Spec, A>;
  readonly show?: Showing<Spec, A>;
  readonly pull?: Pulling<Spec, A>;
  readonly upgrade?: Upgrading<Spec>;
  /** Whether what is declared can still be had, by key. */
  upstream?(declarations: readonly Declaration<Spec>[]): Promise<ReadonlyMap<string, Upstream>>;
}

export function holds(
  { read }: Kind,
  claim: Claim,
  state: Claim,
  lookup: Pick<Lookup, 'key' | 'acknowledged'>,
): boolean {
  return read.holds ? read.holds(claim, state, lookup) : identicalClaims(claim, state);
}

/** Whether two claims make the same thing true. */
export function equivalent(kind: Kind, key: string, a: Claim, b: Claim): boolean {
  return holds(kind, a, b, { key }) && holds(kind, b, a, { key });
}

/** Whether claims that come from the journal have the shape that their kind's hooks rely on. */
export function areWellFormed(
  { spec }: Kind,
  ...claims: readonly (Claim | null | undefined)[]
): boolean {
  return claims.every((claim) => !claim || spec.safeParse(claim.spec).success);
}
