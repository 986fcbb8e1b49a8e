import type { Claim, Copy, Declaration, Dict, Lookup, ReadOptions, Suggestion } from '@niwa/model';
import { type Entry, formatMode } from './entry.ts';
import type { Spec } from './spec.ts';

/** Something that a line declares, and that a person has changed. */
export interface Changed extends Lookup<Spec>, Pick<ReadOptions, 'reveal'> {
  readonly declared: Declaration<Spec>;
  readonly actual: Entry;
}

export type Answer = Omit<Suggestion, 'refusal'>;

/** New `fields` for its line, and `copies` for the repo, after which the config must declare `state`. */
export function rewriting(
  { key, declared }: Changed,
  state: Claim<Spec>,
  fields: Dict,
  copies?: Copy[],
): Answer {
  const forms =
    Object.keys(fields).length > 0 ? [{ call: declared.kind, args: [key], fields }] : [];
  return { rewrite: { forms, copies, declares: new Map([[key, state]]) } };
}

export function modeField({ declared, actual }: Changed): Dict {
  const mode = declared.spec.mode;
  return mode === undefined || mode === actual.stat.mode
    ? {}
    : { mode: formatMode(actual.stat.mode) };
}
