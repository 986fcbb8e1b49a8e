import type { Location, Problem } from './diagnostic.ts';
import type { Content } from './ports.ts';
import { sameValue, type Value } from './value.ts';

/** `<kind>:<key>`, or the bare kind when there is no key. */
export type Identity = string;

/**
 * A statement of what a resource is. Declared, actual and acknowledged all have this shape, which
 * is what lets one predicate, a kind's `holds`, make every comparison that the tables need.
 */
export interface Claim<Spec extends Value = Value> {
  readonly spec: Spec;
  /** The SHA-256 of the content, for a resource that has some. */
  readonly bytes?: string;
  /** What the spec came to on this machine, when the spec alone does not say. */
  readonly context?: string;
}

/** The part of the config that a declaration stands in. A host overrides the others. */
export interface Unit {
  readonly name: string;
  readonly host: boolean;
}

export interface Declaration<Spec extends Value = Value> extends Claim<Spec> {
  readonly kind: string;
  readonly key: string;
  /** Its failure is reported, but neither stops nor fails the run. */
  readonly optional?: boolean;
  /** Making it true needs an administrator's rights. */
  readonly privileged?: boolean;
  /** The file or folder in the config repo that it draws on, relative to the repo. */
  readonly source?: string;
  /** Patterns for what pull must not propose for a `source` that is a folder. */
  readonly ignore?: readonly string[];
  /** What to write, when the spec does not say. It is never stored. */
  readonly content?: Content;
  /** The config defines its kind, which may have the name of one of niwa's. */
  readonly ofOwnKind?: boolean;
  readonly location?: Location;
  readonly unit?: Unit;
}

export interface Actual<Spec extends Value = Value> extends Claim<Spec> {
  /** The installed version, which a config can read from the result. */
  readonly version?: string;
  /** It is there but not in effect, so even when it is right, it counts as absent. */
  readonly inactive?: boolean;
  /**
   * The whole thing as it is written on the machine, where that says more than the spec. The engine
   * archives it before any step or undo, and takes any change to it for a person's.
   */
  readonly content?: Content;
  /** niwa wrote a secret there, whatever is declared there now. */
  readonly secret?: boolean;
  /** It has something that its line leaves open, such as a mode. Pull may propose that while it is in sync. */
  readonly unstated?: boolean;
}

export interface Acknowledgement<Spec extends Value = Value> extends Claim<Spec> {
  readonly applied?: string;
  /** The config repo's commit at the time. */
  readonly config?: string;
}

/** What cannot be read is `unknown`, never `absent`. */
export type Observation<A extends Actual = Actual> =
  | { readonly status: 'present'; readonly actual: A }
  | { readonly status: 'absent' }
  | {
      readonly status: 'unknown' | 'skipped' | 'manual';
      readonly problem: Problem;
      /** The program that it cannot be read without. */
      readonly lacks?: string;
    };

/** Every declaration of one identity, in program order, and the one that counts. */
export interface Resource {
  readonly identity: Identity;
  readonly declarations: readonly Declaration[];
  readonly winner: Declaration;
}

export function unitName({ unit }: Declaration): string {
  return unit?.name ?? 'init';
}

/** The claim alone, without whatever else its carrier holds. */
export function claimOf<Spec extends Value>({ spec, bytes, context }: Claim<Spec>): Claim<Spec> {
  return { spec, ...(bytes !== undefined && { bytes }), ...(context !== undefined && { context }) };
}

export function identicalClaims(a: Claim, b: Claim): boolean {
  return a.bytes === b.bytes && a.context === b.context && sameValue(a.spec, b.spec);
}

export function actualOf<A extends Actual>(observation: Observation<A>): A | undefined {
  return observation.status === 'present' ? observation.actual : undefined;
}

export function observed<A extends Actual>(actual: A | undefined): Observation<A> {
  return actual ? { status: 'present', actual } : { status: 'absent' };
}
