import {
  field,
  identical,
  isDict,
  isInteger,
  isList,
  mapEntries,
  Real,
  real,
  type Scalar,
  sameValue,
  Uid,
  type Value,
} from '@niwa/model';
import type { Address } from './address.ts';
import { appsOf, holdsTiles } from './dock-apps.ts';

const MOST_SHOWN = 72;

function numberOf(value: Scalar): number | bigint | undefined {
  if (value instanceof Real) return value.value;
  if (typeof value === 'boolean') return Number(value);
  return typeof value === 'number' || typeof value === 'bigint' ? value : undefined;
}

/** Apps store one setting as a boolean, an integer or a 32-bit real, as it suits them. */
function sameSetting(wanted: Scalar, stored: Scalar): boolean {
  if (wanted instanceof Date && stored instanceof Date) {
    return Math.floor(wanted.getTime() / 1000) === Math.floor(stored.getTime() / 1000);
  }
  const [a, b] = [numberOf(wanted), numberOf(stored)];
  if (a === undefined || b === undefined) return identical(wanted, stored);
  return identical(a, b) || (!isInteger(stored) && Math.fround(Number(a)) === b);
}

export function sameSettings(wanted: Value | undefined, stored: Value | undefined): boolean {
  return sameValue(wanted, stored, sameSetting);
}

export function agrees(
  address: Address,
  wanted: Value | undefined,
  stored: Value | undefined,
): boolean {
  return holdsTiles(address) && isList(wanted) && isList(stored)
    ? sameValue(appsOf(wanted), appsOf(stored))
    : sameSettings(wanted, stored);
}

/** Luau cannot tell 48 from 48.0, so a whole number takes after the one that it replaces. */
export function typedLike(value: Value, old: Value | undefined): Value {
  if (isList(value))
    return value.map((item, at) => typedLike(item, isList(old) ? old[at] : undefined));
  if (isDict(value)) return mapEntries(value, (item, key) => typedLike(item, field(old, key)));
  const wasReal = old instanceof Real || (typeof old === 'number' && !isInteger(old));
  return wasReal && typeof value === 'number' ? real(value) : value;
}

export function typeName(value: Value): string {
  if (isList(value)) return 'list';
  if (isDict(value)) return 'dictionary';
  if (value instanceof Date) return 'date';
  if (value instanceof Uint8Array) return 'data';
  if (value instanceof Uid) return 'reference';
  if (typeof value === 'boolean' || typeof value === 'string') return typeof value;
  return isInteger(value) ? 'integer' : 'real';
}

function spell(value: Value): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (isList(value)) return value.length === 0 ? '{}' : `{ ${value.map(spell).join(', ')} }`;
  if (isDict(value)) {
    const entries = Object.entries(value).map(([key, item]) => `${key} = ${spell(item)}`);
    return entries.length === 0 ? '{}' : `{ ${entries.join(', ')} }`;
  }
  if (value instanceof Real) return `${value.value}.0`;
  if (value instanceof Uid) return `UID ${value.value}`;
  if (value instanceof Date) return value.toISOString();
  return value instanceof Uint8Array ? `${value.length} bytes of data` : String(value);
}

/** A value on one line. */
export function showValue(address: Address, value: Value | undefined): string {
  if (value === undefined) return 'unset';
  const apps = holdsTiles(address) ? appsOf(value) : undefined;
  const names = apps?.map((app) => app.replace(/^.*\/|\.app$/g, ''));
  const text = names ? names.join(', ') || 'none' : spell(value);
  return text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN - 1)}…` : text;
}
