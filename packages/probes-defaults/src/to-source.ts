import {
  apiValue,
  type Claim,
  type Form,
  isDict,
  isList,
  mapEntries,
  Real,
  type Suggestion,
  type Value,
} from '@niwa/model';
import { APPS_KEY, appOf, holdsTiles, isApp, tileFor } from './dock-apps.ts';
import { type Address, addressOf } from './domain.ts';
import { SUGARS } from './sugar.ts';
import { claimFor, valueIn } from './values.ts';

export const ABSENT = apiValue('absent');

/** The number that a person typed, of which a 32-bit real is the nearest that could be stored. */
function asTyped(number: number): number {
  if (Math.fround(number) !== number || Number.isInteger(number)) return number;
  const digits = [1, 2, 3, 4, 5, 6, 7].map((count) => Number(number.toPrecision(count)));
  return digits.find((short) => Math.fround(short) === number) ?? number;
}

function plain(value: Value): Value | undefined {
  if (typeof value === 'boolean' || typeof value === 'string') return value;
  if (value instanceof Real) return value.value;
  if (typeof value === 'number') return Number.isFinite(value) ? asTyped(value) : undefined;
  if (!isList(value) && !isDict(value)) return undefined;
  const parts = Object.values(value).map(plain);
  // An empty Luau table is a list, so an empty dictionary has no spelling.
  if (parts.includes(undefined) || (isDict(value) && parts.length === 0)) return undefined;
  const sure = (item: Value): Value => plain(item) ?? item;
  return isList(value) ? value.map(sure) : mapEntries(value, sure);
}

/** A stored value as a config would write it. Nothing, if it holds a date, data or the like. */
export function sayable(address: Address, value: Value): Value | undefined {
  if (!holdsTiles(address) || !isList(value)) return plain(value);
  const apps = value.map(appOf);
  return address.name === APPS_KEY && apps.every(isApp) ? apps.map(tileFor) : undefined;
}

export function suggestionFor(
  key: string,
  actual: Claim | undefined,
  declared: boolean,
): Suggestion {
  const address = addressOf(key);
  const stored = valueIn(actual);
  const value = stored === undefined ? ABSENT : sayable(address, stored);
  const refusal = { verb: declared ? 'edit' : 'set', value: value ?? stored };
  if (value === undefined) {
    return { obstacle: 'its value holds something that a config cannot say', refusal };
  }

  const sugar = SUGARS.get(key);
  const sweet = value === ABSENT ? value : sugar?.say(value);
  const forms: Form[] = [
    ...(sugar && sweet !== undefined
      ? [{ call: sugar.call, args: [], fields: { [sugar.field]: sweet }, shared: true }]
      : []),
    { call: 'defaults', args: [address.domain], fields: { [address.name]: value }, shared: true },
  ];
  return { rewrite: { forms, declares: new Map([[key, claimFor(stored)]]) }, refusal };
}
