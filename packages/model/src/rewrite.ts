import type { Location } from './diagnostic.ts';
import type { Content } from './ports.ts';
import type { Claim, Declaration, Identity } from './resource.ts';
import {
  type Dict,
  field,
  isDict,
  isList,
  Real,
  textField,
  toBase64,
  type Value,
} from './value.ts';

const API_VALUE = '$niwa';

/** Stands for a name of the script API inside a value: `niwa.absent`, or `niwa.plist.real(2)`. */
export function apiValue(name: string, argument?: Value): Dict {
  return { [API_VALUE]: name, ...(argument !== undefined && { argument }) };
}

/** `niwa.absent` */
export const ABSENT: Dict = apiValue('absent');

export function isAbsent(value: unknown): boolean {
  return isDict(value) && apiValueName(value) === 'absent';
}

export function apiValueName(value: Value | undefined): string | undefined {
  return textField(value, API_VALUE);
}

export function apiValueArgument(value: Value | undefined): Value | undefined {
  return field(value, 'argument');
}

/** The name of an `apiValue` whose argument is a list of texts, to be joined. */
export const JOINED = '..';

/** The name of an `apiValue` whose argument is a `Condition`, to be written as its test. */
export const TESTED = 'if';

/** A value as a config says it. Nothing, when Luau cannot: it has no huge integer, for one. */
export function spelt(value: Value): Value | undefined {
  if (typeof value === 'boolean' || typeof value === 'string') return value;
  if (typeof value === 'number') return Number.isFinite(value) ? value : undefined;
  if (value instanceof Real) return apiValue('plist.real', value.value);
  if (value instanceof Date)
    return apiValue('plist.date', value.toISOString().replace(/\.\d+/, ''));
  if (value instanceof Uint8Array) return apiValue('plist.data', toBase64(value));
  if (!isList(value) && !isDict(value)) return undefined;
  const parts = Object.entries(value).map(([name, item]) => [name, spelt(item)] as const);
  const said = parts.flatMap(([name, item]) => (item === undefined ? [] : [[name, item] as const]));
  if (said.length < parts.length) return undefined;
  if (isList(value)) return said.map(([, item]) => item);
  // An empty Luau table is a list.
  return said.length === 0 ? apiValue('plist.dict', []) : Object.fromEntries(said);
}

/** One way to write a resource in a config: `niwa.<call>(…args, { item } or { fields }, options)`. */
export interface Form {
  readonly call: string;
  readonly args: readonly Value[];
  /** Its place in a list that it can share with others. */
  readonly item?: string;
  readonly fields?: Dict;
  /** Fields that the table must lose. Any other that is not in `fields` stays. */
  readonly without?: readonly string[];
  readonly options?: Dict;
  /** The table of fields may hold other resources' too. */
  readonly shared?: boolean;
  /** So may each table among the fields, which is added to and not replaced. */
  readonly nested?: boolean;
  /** The options that a call must have just as this form does, for the form to join it. */
  readonly scopedBy?: readonly string[];
  /**
   * For fields whose order counts: a number that grows along the table. A new field goes where its
   * rank says, and the tables inside the fields take the order of their values.
   */
  readonly rankOf?: (name: string) => number | undefined;
  /** The fields that the table has already are sorted by rank too. */
  readonly reorders?: boolean;
  /** The call is to a function that the config holds under a name of its own, and not one of `niwa`. */
  readonly local?: true;
}

/** New content for a file in the config repo. */
export interface Copy {
  /** Relative to the repo. */
  readonly to: string;
  readonly content: Content;
  readonly digest: string;
  readonly mode: number;
  /** The file is deleted, and its content is empty. */
  readonly removed?: boolean;
}

/** How to make a config say something. */
export interface Rewrite {
  /** The ways to write it, the best first. Empty when only its source changes. */
  readonly forms: readonly Form[];
  readonly copies?: readonly Copy[];
  /** For each key, the state that its declaration must then be satisfied by. */
  readonly declares: ReadonlyMap<string, Claim>;
  /** Resources whose lines are deleted first. The rewrite is then a new line in their place. */
  readonly replaces?: readonly Identity[];
  /** The line that a new entry would best join. */
  readonly near?: Location;
  /** Whether a declaration stands rightly among the others, where the order of lines counts. */
  readonly accepts?: (winner: Declaration) => boolean;
  /** If it does not, the resource above whose statement its own should go. */
  readonly above?: () => Identity | undefined;
  /** What it leaves out, which another machine will therefore lack. */
  readonly notes?: readonly string[];
}

/** A rewrite that comes down to changing one text, of which a person may want only some hunks. */
export interface TextChange {
  readonly before: string;
  readonly after: string;
  /** How to make the config say a text between the two. */
  taking(text: string): Pick<Suggestion, 'rewrite' | 'obstacle' | 'acknowledges'>;
}

/** A kind's answer to "how would the config say what the machine does?" */
export interface Suggestion {
  /** Absent when there is no way; `obstacle` then says why. */
  readonly rewrite?: Rewrite;
  readonly obstacle?: string;
  /** Both sides' edits are in the rewrite, so this is acknowledged and the merge is left pending. */
  readonly merged?: Claim;
  /** What accepting it acknowledges, when that is not what the config then declares. */
  readonly acknowledges?: Claim;
  /** What keeping the config's side acknowledges, when the actual alone would forget something. */
  readonly kept?: Claim;
  /** Worked out only for a person who is being asked. */
  readonly textChange?: () => TextChange | undefined;
  /** Why a person should look before it is accepted. */
  readonly caution?: string;
  /** How "never" is remembered: under a verb, and for this value alone if there is one. */
  readonly refusal: { readonly verb: string; readonly value?: Value; readonly formerly?: string };
}

/** Something on the machine that a config could declare, or that has vanished from it. */
export interface Sighting<A extends Claim = Claim> {
  /** When it is not that of the one which saw it. */
  readonly kind?: string;
  readonly key: string;
  readonly actual?: A;
  /** Declared parts of it that can no longer be there, such as the entries of a dictionary that has gone. */
  readonly replaces?: readonly Identity[];
  /** The module that a new config would keep it in. */
  readonly module?: string;
}
