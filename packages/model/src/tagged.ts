import {
  integer,
  isDict,
  isInteger,
  isList,
  mapEntries,
  Real,
  real,
  toBase64,
  Uid,
  type Value,
} from './value.ts';

/** JSON as the journal holds it: an integer may be too large for a `number`. */
export type Json =
  | null
  | boolean
  | number
  | bigint
  | string
  | readonly Json[]
  | { readonly [key: string]: Json | undefined };

/** A value as stored: a one-key object that names its type. */
export function tag(value: Value): Json {
  if (typeof value === 'boolean') return { Bool: value };
  if (typeof value === 'string') return { Str: value };
  if (isList(value)) return { List: value.map(tag) };
  if (isDict(value)) return { Map: mapEntries(value, tag) };
  if (value instanceof Real) return { Float: value.value };
  if (value instanceof Uid) return { Uid: value.value };
  if (value instanceof Date) return { Date: value.toISOString() };
  if (value instanceof Uint8Array) return { Data: toBase64(value) };
  if (isInteger(value)) return { Int: value };
  return { Float: Number.isFinite(value) ? value : String(value) };
}

const NOT_FINITE: readonly unknown[] = ['NaN', 'Infinity', '-Infinity'];

/** The reverse of `tag`. Throws a `TypeError` at anything that `tag` would not have written. */
export function untag(stored: unknown): Value {
  const record: Readonly<Record<string, unknown>> = isDict(stored) ? stored : {};
  const names = Object.keys(record);
  const name = (names.length === 1 && names[0]) || '';
  const body = record[name];

  if (name === 'Bool' && typeof body === 'boolean') return body;
  if (name === 'Str' && typeof body === 'string') return body;
  if (name === 'Int' && isInteger(body)) return integer(BigInt(body));
  if (name === 'Float' && (typeof body === 'number' || NOT_FINITE.includes(body))) {
    return real(Number(body));
  }
  if (name === 'List' && isList(body)) return body.map(untag);
  if (name === 'Map' && isDict(body)) return mapEntries(body, untag);
  if (name === 'Uid' && typeof body === 'number') return new Uid(body);
  if (name === 'Date' && typeof body === 'string' && !Number.isNaN(Date.parse(body))) {
    return new Date(body);
  }
  if (name === 'Data' && typeof body === 'string') {
    return Uint8Array.from(atob(body), (character) => character.charCodeAt(0));
  }
  throw new TypeError(name ? `a value tagged "${name}" cannot be read` : 'a value has no tag');
}
