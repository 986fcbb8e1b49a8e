import {
  allOf,
  anyOf,
  type Condition,
  factIs,
  isDict,
  type MachineFact,
  not,
  type Value,
} from '@niwa/model';

/** What only running the template could tell. Whatever is made from it is unknown too. */
export class Unknown {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

/** A table of which only these fields are known. Each is there unless it is empty. */
export class PartlyKnown extends Unknown {
  readonly fields: Table;

  constructor(reason: string, fields: Table) {
    super(reason);
    this.fields = fields;
  }
}

/** True on some machines, and false on others. */
export class Asked {
  readonly condition: Condition;

  constructor(condition: Condition) {
    this.condition = condition;
  }
}

/** Something that only some machines have, such as a program's path. It can be printed only if it has a slot. */
export class Found extends Asked {
  readonly slot: Slot | undefined;

  constructor(condition: Condition, slot?: Slot) {
    super(condition);
    this.slot = slot;
  }
}

/** A value that keeps its name: a datum, a fact of the machine, or a secret. */
export interface Slot {
  readonly name: string;
  /** As a config says it. */
  readonly value: Value;
  readonly fact?: MachineFact;
  readonly isSecret?: boolean;
}

/** Text with slots in it. */
export class Live {
  readonly parts: readonly (string | Slot)[];

  constructor(...parts: readonly (string | Slot)[]) {
    this.parts = parts;
  }
}

/** Some machines, and the action that tells them from the others. */
export interface Guard {
  readonly when: Condition;
  readonly source: string;
}

export interface Guarded<T> extends Guard {
  readonly item: T;
}

/** Text of which some runs are there on some machines only. */
export class VaryingText {
  readonly runs: readonly Guarded<Live['parts']>[];

  constructor(runs: VaryingText['runs']) {
    this.runs = runs;
  }
}

/** A list of which some items are there on some machines only. */
export class VaryingList {
  readonly items: readonly Guarded<Datum>[];

  constructor(items: VaryingList['items']) {
    this.items = items;
  }
}

export type Table = { readonly [key: string]: Datum };
export type Datum =
  | null
  | boolean
  | number
  | string
  | readonly Datum[]
  | Table
  | Unknown
  | Asked
  | Live
  | VaryingText
  | VaryingList;

export const isTable = (datum: unknown): datum is Table => isDict(datum);
export const isSequence = (datum: unknown): datum is readonly Datum[] => Array.isArray(datum);

export function isScalar(datum: unknown): datum is string | number | boolean {
  return /^(string|number|boolean)$/.test(typeof datum);
}

/** Without its names, if all that they stand for is the same on every machine. */
export function plain(datum: Datum): Datum {
  if (isSequence(datum)) return datum.map(plain);
  if (!(datum instanceof Live)) return datum;
  const parts = datum.parts.map((part) => (typeof part === 'string' ? part : part.value));
  if (!parts.every(isScalar)) return datum;
  return parts.length === 1 ? (parts[0] ?? '') : parts.join('');
}

/** The one fact in a text, and what stands on either side. Nothing, if there is anything else unknown in it. */
export function aroundFact({
  parts,
}: Live): { before: string; fact: MachineFact; after: string } | undefined {
  const at = parts.findIndex((part) => typeof part !== 'string' && part.fact);
  const [slot, before, after] = [parts[at], parts.slice(0, at), parts.slice(at + 1)];
  const [head, tail] = [plain(new Live('', ...before)), plain(new Live('', ...after))];
  const fact = typeof slot === 'object' && slot.fact;
  return fact && typeof head === 'string' && typeof tail === 'string'
    ? { before: head, fact, after: tail }
    : undefined;
}

export const isVarying = (datum: Datum): boolean =>
  [Asked, Live, VaryingText, VaryingList].some((type) => datum instanceof type);

export const isTruth = (datum: Datum): boolean =>
  typeof plain(datum) === 'boolean' || (datum instanceof Asked && !(datum instanceof Found));

function isSaid(parts: Live['parts']): Condition {
  const truth = truthOf(new Live('', ...parts));
  return truth instanceof Unknown || truth;
}

/** What an `if` makes of it. */
export function truthOf(given: Datum): Condition | Unknown {
  const datum = plain(given);
  if (datum instanceof Unknown) return datum;
  if (datum instanceof Asked) return datum.condition;
  if (datum instanceof Live) {
    const { before, fact, after } = aroundFact(datum) ?? {};
    return fact === 'distro' && !before && !after ? not(factIs(fact, '')) : true;
  }
  if (datum instanceof VaryingList) return anyOf(...datum.items.map(({ when }) => when));
  if (datum instanceof VaryingText)
    return anyOf(...datum.runs.map(({ when, item }) => allOf(when, isSaid(item))));
  return isSequence(datum) || isTable(datum) ? Object.keys(datum).length > 0 : Boolean(datum);
}

/** What `from` comes to, where it is one of those: a plain truth only if all of them are. */
export function asked(truth: Condition | Unknown, from: readonly Datum[] = []): Datum {
  if (truth instanceof Unknown) return truth;
  if (!from.every(isTruth)) return new Found(truth);
  return typeof truth === 'boolean' ? truth : new Asked(truth);
}

/** The parts that it prints as. Nothing, for a list or the like. */
export function partsOf(datum: Datum | undefined): Live['parts'] | undefined {
  if (datum instanceof Live) return datum.parts;
  return isScalar(datum) ? [String(datum)] : undefined;
}
