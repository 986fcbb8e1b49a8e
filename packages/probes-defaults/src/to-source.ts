import {
  apiValue,
  type Claim,
  type Dict,
  type Form,
  isList,
  mapScalars,
  Real,
  type Scalar,
  type Suggestion,
  spelt,
  type Value,
} from '@niwa/model';
import { type Address, keyOf, kindOf } from './address.ts';
import { APPS_KEY, appOf, holdsTiles, isApp, tileFor } from './dock-apps.ts';
import { isPerHost, nameOf } from './domain.ts';
import { SUGARS } from './sugar.ts';
import { claimFor, valueIn } from './values.ts';

export const ABSENT = apiValue('absent');

/** The number that a person typed, of which a 32-bit real is the nearest that could be stored. */
function asTyped(scalar: Scalar): Scalar {
  if (scalar instanceof Real) return scalar.value;
  if (typeof scalar !== 'number' || Math.fround(scalar) !== scalar || Number.isInteger(scalar))
    return scalar;
  const digits = [1, 2, 3, 4, 5, 6, 7].map((count) => Number(scalar.toPrecision(count)));
  return digits.find((short) => Math.fround(short) === scalar) ?? scalar;
}

/** A stored value, less what only the system cares about. Nothing, if no config could keep it. */
export function essenceOf(address: Address, value: Value): Value | undefined {
  if (!holdsTiles(address) || !isList(value)) return mapScalars(value, asTyped);
  const apps = value.map(appOf);
  return address.path[0] === APPS_KEY && apps.every(isApp) ? apps.map(tileFor) : undefined;
}

function formOf({ domain, path }: Address, value: Value): Form {
  const options: Dict = {
    ...(isPerHost(domain) && { current_host: true }),
    ...(path.length > 1 && { within: path.slice(0, -1) }),
  };
  const fields = { [path.at(-1) ?? '']: value };
  return { call: 'defaults', args: [nameOf(domain)], fields, options, shared: true };
}

export function suggestionFor(
  address: Address,
  actual: Claim | undefined,
  declared: boolean,
): Suggestion {
  const stored = valueIn(actual);
  const essence = stored === undefined ? ABSENT : essenceOf(address, stored);
  const value = essence === undefined ? undefined : spelt(essence);
  const refusal = { verb: declared ? 'edit' : 'set', value: value ?? stored };
  if (value === undefined) {
    return { obstacle: 'its value holds something that a config cannot say', refusal };
  }
  const key = keyOf(address);
  const sugar = kindOf(address) === 'defaults' ? SUGARS.get(key) : undefined;
  const sweet = stored === undefined ? value : sugar?.say(value);
  const forms: Form[] = [
    ...(sugar && sweet !== undefined
      ? [{ call: sugar.call, args: [], fields: { [sugar.field]: sweet }, shared: true }]
      : []),
    formOf(address, value),
  ];
  return { rewrite: { forms, declares: new Map([[key, claimFor(stored)]]) }, refusal };
}
