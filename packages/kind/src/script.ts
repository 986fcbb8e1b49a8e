import {
  type Declaration,
  type Diagnostic,
  isDict,
  isList,
  type Kind,
  type LazyResult,
  type Location,
  mapEntries,
  NiwaError,
  orderedRecord,
  type Run,
  type Value,
} from '@niwa/model';

/** Where a script's table keeps its list part; its named entries are plain properties. */
export const ITEMS: unique symbol = Symbol('items');

/** Where a script's table keeps its names in the order in which its constructor wrote them. */
export const WRITTEN_ORDER: unique symbol = Symbol('written order');

/** Its named entries are sorted by name. */
export interface ScriptTable {
  readonly [name: string]: ScriptValue;
  readonly [WRITTEN_ORDER]?: readonly string[];
  readonly [ITEMS]?: readonly ScriptValue[];
}

/** A value that stays inside the script. The host can hand it back, and see it if it is simple. */
export class Held {
  readonly id: number;
  /** What it holds. One that cannot cross, such as a table that contains itself, shows as a function. */
  readonly value: ScriptValue;

  constructor(id: number, value: ScriptValue) {
    this.id = id;
    this.value = value;
  }
}

/** Calls a function of the script, and gives its first result. */
export type ScriptFunction = (...args: readonly Reply[]) => Promise<Held>;

/** An argument from a script. A string that is not UTF-8 arrives as bytes. */
export type ScriptValue =
  undefined | boolean | number | string | Uint8Array | ScriptFunction | ScriptTable;

/** What a call hands back to the script. */
export type Reply =
  | undefined
  | boolean
  | number
  | string
  | Held
  | { readonly result: LazyResult }
  | { readonly native: (...args: ScriptValue[]) => Reply | Promise<Reply> }
  | { readonly table: Readonly<Record<string, Reply>> }
  | readonly Reply[];

/** What a call may do, at the line that made it. */
export interface Scope<Spec extends Value = Value> {
  readonly run: Run;
  readonly location?: Location;
  declare(declaration: Omit<Declaration<Spec>, 'location' | 'unit'>): LazyResult;
  /** Adds a kind of the config's own. What this returns gives its `declare`, for the line that is calling then. */
  define(kind: Kind): () => Scope['declare'];
  /** Whether the script has read any result yet in this pass. */
  readonly hasReadResult: boolean;
  /** Calls a function for a kind, in the middle of other work: it may look, but not declare. */
  aside(callback: ScriptFunction, ...args: readonly Reply[]): Promise<Held>;
  warn(message: string): void;
  /** Runs the `init.luau` of a folder outside the repo, once. Its files go by `name` in messages. */
  load(name: string, folder: string): Promise<void>;
}

/** Refuses a call. The host adds the line. */
export function refuse(diagnostic: Diagnostic): never {
  throw new NiwaError('config', diagnostic);
}

export function isTable(value: unknown): value is ScriptTable {
  return isDict(value);
}

/** A table with no named entries, as an array. Anything else passes through to be refused. */
export function asList(value: unknown): unknown {
  return isTable(value) && Object.keys(value).length === 0 ? (value[ITEMS] ?? []) : value;
}

/** Data, to be handed to a script. */
export function toReply(value: Value): Reply {
  if (isList(value)) return value.map(toReply);
  if (isDict(value)) return { table: mapEntries(value, toReply) };
  return typeof value === 'object' || typeof value === 'bigint' ? undefined : value;
}

/** A table's named entries as they were written. Those that were assigned later follow, by name. */
export function writtenEntries(table: ScriptTable): [string, ScriptValue][] {
  return (table[WRITTEN_ORDER] ?? Object.keys(table)).map((name) => [name, table[name]]);
}

/**
 * A script's value as data. An empty table is a list. `name` is what a refusal calls it, and
 * `entriesOf` gives the order of each table.
 */
export function toValue(
  value: ScriptValue,
  name: string,
  entriesOf: typeof writtenEntries = Object.entries,
): Value {
  const unfit = (what: string): never => refuse({ message: `${name} ${what}`, mark: name });
  if (value === undefined) return unfit('holds a list with a gap in it');
  if (typeof value === 'function') return unfit('holds a function, which cannot be stored');
  if (value instanceof Uint8Array) return unfit('holds a string that is not UTF-8');
  if (typeof value !== 'object') return value;

  const items = value[ITEMS] ?? [];
  if (Object.keys(value).length === 0) return items.map((item) => toValue(item, name, entriesOf));
  if (items.length > 0) return unfit('holds a table that mixes a list with named entries');
  return orderedRecord(
    entriesOf(value).map(([key, item]) => [key, toValue(item, name, entriesOf)]),
  );
}
