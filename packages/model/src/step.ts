import type { Acknowledgement, Claim, Identity } from './resource.ts';
import type { Json } from './tagged.ts';
import { isDict, type Value } from './value.ts';

/** What a step did, in its kind's own words: a bare name, or a name with fields. */
export type Effect = string | { readonly [name: string]: Json };

export function effectName(effect: Effect): string {
  return typeof effect === 'string' ? effect : (Object.keys(effect)[0] ?? '');
}

type Fields = Readonly<Record<string, Json | undefined>>;

export function effectFields(effect: Effect): Fields {
  const [fields] = typeof effect === 'string' ? [] : Object.values(effect);
  const isRecord = (value: unknown): value is Fields => isDict(value);
  return isRecord(fields) ? fields : {};
}

/** An acknowledgement was dropped, and nothing else changed. Undo only brings that back. */
export const FORGOTTEN = 'Forgotten';

/** Undo names it and keeps its acknowledgement. */
export const IRREVERSIBLE = 'Irreversible';

/** The effects of the two forms of a config's own kind. */
export const OWN_EFFECTS = { checked: 'CustomApplied', valued: 'CustomSet' } as const;

/** One change to one resource. Steps written by niwa 0.1 have only the first two fields. */
export interface Step<Spec extends Value = Value> {
  readonly identity: Identity;
  readonly effect: Effect;
  /** What the step made true; `null` for a removal. */
  readonly made?: Claim<Spec> | null;
  /** What it found in its place; `null` for nothing. */
  readonly found?: Claim<Spec> | null;
  /** A fingerprint of the whole thing as the step left it, for a kind that gives its `content`. Of an upgrade, the version. */
  readonly left?: string;
  /** The digests of the archived copies that undoing it may ask for. */
  readonly needs?: readonly string[];
  /** The acknowledgement that it replaced; `null` for none. */
  readonly before?: Acknowledgement<Spec> | null;
  /** The acknowledgements of other resources that it changed, as they were. */
  readonly superseded?: Readonly<Record<Identity, Acknowledgement | null>>;
  /** Of all the rest, added as the step joins its entry. Steps from before 0.4 have none. */
  readonly checksum?: string;
}

/** One run that changed something. */
export interface Entry {
  readonly id: number;
  readonly when?: string;
  /** The verb that made it. Entries from before 0.3 do not say. */
  readonly verb?: string;
  readonly steps: readonly Step[];
}
