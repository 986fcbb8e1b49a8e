// What a key can hold. What a `Value` cannot say by itself stands as the name that Luau has for it.
import {
  apiValue,
  apiValueArgument,
  apiValueName,
  type Dict,
  field,
  groupBy,
  identical,
  isDict,
  isList,
  mapEntries,
  orderedRecord,
  Real,
  sameValue,
  type Value,
} from '@niwa/model';
import type { Path } from '../shared/address.ts';

export const NULL = apiValue('null');
export const EMPTY_OBJECT = apiValue('empty_object');

/** Text in the file's own syntax. In a spec it is only what has no other form, such as a date. */
export const literal = (text: string): Dict => apiValue('literal', text);

export function literalIn(value: Value): string | undefined {
  const text = apiValueName(value) === 'literal' ? apiValueArgument(value) : undefined;
  return typeof text === 'string' ? text : undefined;
}

export const isNull = (value: Value | undefined): boolean => apiValueName(value) === 'null';

export function isTable(value: Value | undefined): value is Dict {
  return isDict(value) && apiValueName(value) === undefined;
}

export const isEmpty = (collection: object): boolean => Object.keys(collection).length === 0;

/** As `mapEntries`, but every name keeps its place. */
export const mapTable = (table: Dict, convert: (value: Value) => Value): Dict =>
  orderedRecord(Object.entries(table).map(([name, value]) => [name, convert(value)]));

/** The same lists and tables, with each value at the bottom of them converted. */
export function mapLeaves(value: Value, convert: (leaf: Value) => Value): Value {
  if (isList(value)) return value.map((item) => mapLeaves(item, convert));
  return isTable(value) ? mapTable(value, (item) => mapLeaves(item, convert)) : convert(value);
}

export function leavesOf(value: Value): Value[] {
  return isList(value) || isTable(value) ? Object.values(value).flatMap(leavesOf) : [value];
}

/** `1` and `1.0` mean the same, and so do tables in any order: `order.ts` compares that. */
export function sameMeaning(a: Value | undefined, b: Value | undefined): boolean {
  const bare = <T>(scalar: T): T | number => (scalar instanceof Real ? scalar.value : scalar);
  return a === b || sameValue(a, b, (x, y) => identical(bare(x), bare(y)));
}

/** The one form of all the values that mean the same. */
export function canonical(value: Value): Value {
  if (isList(value)) return value.map(canonical);
  if (!isTable(value)) return value instanceof Real ? value.value : value;
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return mapEntries(Object.fromEntries(entries), canonical);
}

/** A whole number that replaces a real is written as one, as some programs insist. */
export function typedLike(value: Value, old: Value | undefined): Value {
  const wasReal =
    old instanceof Real ||
    (typeof old === 'number' && !Number.isInteger(old)) ||
    /^[-+]?\d*\.\d*(e[-+]?\d+)?$/i.test(literalIn(old ?? '') ?? '');
  return wasReal && typeof value === 'number' && Number.isSafeInteger(value)
    ? new Real(value)
    : value;
}

export function valueAt(value: Value | undefined, path: Path): Value | undefined {
  return path.reduce((holder, name) => (isTable(holder) ? field(holder, name) : undefined), value);
}

export const pathId = (path: Path): string => JSON.stringify(path);

export const startsWith = (path: Path, start: Path): boolean =>
  start.length <= path.length && start.every((name, at) => path[at] === name);

export interface Setting {
  readonly path: Path;
  /** Nothing takes the key out. */
  readonly value: Value | undefined;
}

/**
 * A table with these keys set, and the tables above them made. What is not touched is the very same
 * value. A table that is left empty goes too if it is `spare`.
 */
export function withSettings(
  table: Value | undefined,
  settings: readonly Setting[],
  isSpare: (path: Path) => boolean,
  above: Path = [],
): Dict {
  const entries = new Map(Object.entries(isTable(table) ? table : {}));
  for (const [name, own] of groupBy(settings, ({ path }) => path[above.length] ?? '')) {
    const here = [...above, name];
    const direct = own.findLast(({ path }) => path.length === here.length);
    const deeper = own.filter(({ path }) => path.length > here.length);
    let value = direct ? direct.value : entries.get(name);
    if (deeper.some((each) => isTable(value) || each.value !== undefined)) {
      const inner = withSettings(value, deeper, isSpare, here);
      value = isEmpty(inner) && isSpare(here) ? undefined : inner;
    }
    if (value === undefined) entries.delete(name);
    else entries.set(name, value);
  }
  return orderedRecord(entries);
}

/** A list's entries go by their places. */
export type Collection = Dict | readonly Value[];

export const entryOf = (collection: Collection, name: string): Value | undefined =>
  isList(collection) ? collection[Number(name)] : field(collection, name);

/** The entries of `wanted` that `old` has no name for. */
export function addedTo(old: Collection, wanted: Collection): [string, Value][] {
  return Object.entries(wanted).filter(([name]) => entryOf(old, name) === undefined);
}

/** Both, if they are both lists or both tables, and so can be compared entry by entry. */
export function alike(old: Value, wanted: Value): [Collection, Collection] | undefined {
  if (isList(old) && isList(wanted)) return [old, wanted];
  return isTable(old) && isTable(wanted) ? [old, wanted] : undefined;
}
