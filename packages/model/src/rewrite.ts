import type { Content } from './ports.ts';
import type { Claim } from './resource.ts';
import { type Dict, textField, type Value } from './value.ts';

const API_VALUE = '$niwa';

/** Stands for a constant of the script API, such as `niwa.absent`, inside a value. */
export function apiValue(name: string): Readonly<Record<string, string>> {
  return { [API_VALUE]: name };
}

export function apiValueName(value: Value | undefined): string | undefined {
  return textField(value, API_VALUE);
}

/** One way to write a resource in a config: `niwa.<call>(…args, { item } or { fields })`. */
export interface Form {
  readonly call: string;
  readonly args: readonly Value[];
  /** Its place in a list that it can share with others. */
  readonly item?: string;
  readonly fields?: Dict;
  /** The table of fields may hold other resources' too. */
  readonly shared?: boolean;
}

/** New content for a file in the config repo. */
export interface Copy {
  /** Relative to the repo. */
  readonly to: string;
  readonly content: Content;
  readonly digest: string;
  readonly mode: number;
}

/** How to make a config say something. */
export interface Rewrite {
  /** The ways to write it, the best first. Empty when only its source changes. */
  readonly forms: readonly Form[];
  readonly copies?: readonly Copy[];
  /** For each key, the state that its declaration must then be satisfied by. */
  readonly declares: ReadonlyMap<string, Claim>;
}

/** A provider's answer to "how would the config say what the machine does?" */
export interface Suggestion {
  /** Absent when there is no way; `obstacle` then says why. */
  readonly rewrite?: Rewrite;
  readonly obstacle?: string;
  /** Both sides' edits are in the rewrite, so this is acknowledged and the merge is left pending. */
  readonly merged?: Claim;
  /** Why a person should look before it is accepted. */
  readonly caution?: string;
  /** How "never" is remembered: under a verb, and for this value alone if there is one. */
  readonly refusal: { readonly verb: string; readonly value?: Value; readonly formerly?: string };
}

/** Something on the machine that a config could declare, or that has vanished from it. */
export interface Sighting<A extends Claim = Claim> {
  readonly key: string;
  readonly actual?: A;
  /** The module that a new config would keep it in. */
  readonly module?: string;
}

/** One form of `niwa add`. */
export interface Adder {
  readonly word: string;
  readonly kind: string;
  /** Throws when `name` cannot be added. `sources` are those that the config draws on already. */
  rewrite(name: string, sources: readonly string[]): Rewrite | Promise<Rewrite>;
}
