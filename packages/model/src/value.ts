/** A real number that happens to be whole, which a bare `number` would take for an integer. */
export class Real {
  readonly value: number;

  constructor(value: number) {
    this.value = value;
  }
}

/** A reference inside a keyed archive. Only property lists hold these. */
export class Uid {
  readonly value: number;

  constructor(value: number) {
    this.value = value;
  }
}

/**
 * What a spec or a preference can hold. A safe integer or a `bigint` is an integer; any other
 * number is a real. Undo depends on that difference, so nothing may blur it.
 */
export type Value =
  boolean | number | bigint | Real | string | Uint8Array | Date | Uid | readonly Value[] | Dict;

export interface Dict {
  readonly [key: string]: Value;
}

export function real(value: number): number | Real {
  return Number.isSafeInteger(value) ? new Real(value) : value;
}

export function integer(value: bigint): number | bigint {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

export function isInteger(value: unknown): value is number | bigint {
  return typeof value === 'bigint' || Number.isSafeInteger(value);
}

export function isList(value: unknown): value is readonly Value[] {
  return Array.isArray(value);
}

export function isDict(value: unknown): value is Dict {
  return (
    typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype
  );
}

/** One entry of a dictionary. Keys are users' text, so `constructor` must not find a function. */
export function field(value: Value | undefined, key: string): Value | undefined {
  return isDict(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

export function textField(value: Value | undefined, key: string): string | undefined {
  const found = field(value, key);
  return typeof found === 'string' ? found : undefined;
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

/** The same lists and dictionaries, with each value at the bottom of them converted. */
export function mapScalars(value: Value, convert: (scalar: Scalar) => Value): Value {
  if (isList(value)) return value.map((item) => mapScalars(item, convert));
  return isDict(value) ? mapEntries(value, (item) => mapScalars(item, convert)) : convert(value);
}

export function scalarsIn(value: Value): Scalar[] {
  return isList(value) || isDict(value) ? Object.values(value).flatMap(scalarsIn) : [value];
}

/**
 * As `Object.fromEntries`, but in the entries' order whatever their names: a plain object lists the
 * names that look like integers first. Copying it, by a spread or `mapEntries`, loses that again.
 */
export function orderedRecord<T>(entries: Iterable<readonly [string, T]>): Record<string, T> {
  const all = [...entries];
  const record = Object.fromEntries(all);
  if (!all.some(([name]) => /^\d+$/.test(name))) return record;
  const names = [...new Set(all.map(([name]) => name))];
  return new Proxy(record, { ownKeys: () => names });
}

export function mapEntries<From, To>(
  record: Readonly<Record<string, From>>,
  convert: (value: From, key: string) => To,
): Record<string, To> {
  // The copy has `__proto__` as a key of its own, if the record has, so that can be assigned too.
  const converted: Record<string, From | To> = { ...record };
  for (const key in record) converted[key] = convert(record[key] as From, key);
  return converted as Record<string, To>;
}

/**
 * `{ ...record, ...more }`, for what is made once for each resource. Where a spread gains a field,
 * V8 gives every copy a hidden class of its own, which takes ten times as long and 400 bytes.
 */
export function extended<Base extends object, More extends object>(
  record: Base,
  more: More,
): Base & More {
  return Object.assign({}, record, more);
}

export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    group.push(item);
    groups.set(keyOf(item), group);
  }
  return groups;
}

export type Scalar = Exclude<Value, readonly Value[] | Dict>;

/** Deep equality: lists in order, dictionaries in any order, and leaves by `sameScalar`. */
export function sameValue(
  a: Value | undefined,
  b: Value | undefined,
  sameScalar: (a: Scalar, b: Scalar) => boolean = identical,
): boolean {
  if (a === undefined || b === undefined) return a === b;
  if (isList(a) || isList(b)) {
    if (!isList(a) || !isList(b) || a.length !== b.length) return false;
    return a.every((item, index) => sameValue(item, b[index], sameScalar));
  }
  if (isDict(a) || isDict(b)) {
    if (!isDict(a) || !isDict(b) || Object.keys(a).length !== Object.keys(b).length) return false;
    return Object.keys(a).every((key) => sameValue(a[key], field(b, key), sameScalar));
  }
  return sameScalar(a, b);
}

/** The same type and the same value. */
export function identical(a: Scalar, b: Scalar): boolean {
  if (a instanceof Uint8Array && b instanceof Uint8Array) {
    return a.length === b.length && a.every((byte, index) => byte === b[index]);
  }
  if (a instanceof Date && b instanceof Date) return a.getTime() === b.getTime();
  if (a instanceof Real && b instanceof Real) return a.value === b.value;
  if (a instanceof Uid && b instanceof Uid) return a.value === b.value;
  return a === b || Object.is(a, b);
}
