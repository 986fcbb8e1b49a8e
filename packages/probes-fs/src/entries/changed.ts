import type { Claim, Copy, Declaration, Dict, Lookup, ReadOptions, Suggestion } from '@niwa/model';
import { type Entry, formatMode } from './entry.ts';
import { modeToDeclare } from './folder-members.ts';
import { recipeOf, type Spec } from './spec.ts';

/** Something that a line declares, and that a person has changed. */
export interface Changed extends Lookup<Spec>, Pick<ReadOptions, 'reveal'> {
  readonly declared: Declaration<Spec>;
  readonly actual: Entry;
  /** Its mode is to be taken, though its line gives none. */
  readonly takesUnstatedMode?: boolean;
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

/** The `mode` that its line needs anew. A file in the repo carries an execute bit without one. */
export function modeField({ declared, actual: { stat }, takesUnstatedMode }: Changed): Dict {
  const { mode, source = recipeOf(declared)?.file } = declared.spec;
  const isNeeded =
    mode === undefined
      ? takesUnstatedMode && (source === undefined || modeToDeclare(stat) !== undefined)
      : mode !== stat.mode;
  return isNeeded ? { mode: formatMode(stat.mode) } : {};
}
