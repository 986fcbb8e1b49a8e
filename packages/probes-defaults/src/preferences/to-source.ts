import {
  ABSENT,
  type Claim,
  type Dict,
  type Form,
  field,
  isDict,
  isList,
  type Machine,
  mapEntries,
  mapScalars,
  Real,
  type Rewrite,
  type Scalar,
  type Suggestion,
  spelt,
  type Value,
} from '@niwa/model';
import { type Address, keyOf } from './address.ts';
import { appOf, holdsTiles, isSayable, tileFor, tileOfItem } from './dock-apps.ts';
import { type DockList, pulledItems } from './dock-list.ts';
import { isPerHost, nameOf } from './domain.ts';
import { claimFor, type Spec, valueIn } from './spec.ts';
import { sugarOf } from './sugar.ts';
import { agrees, sameSettings } from './values.ts';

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
  const [list] = address.path;
  return value.every((tile) => isSayable(tile, list))
    ? value.map((tile) => tileFor(appOf(tile), list))
    : undefined;
}

/** A stored value with its exact types, but for the parts that the line says already. */
function faithful(stored: Value, declared: Value | undefined): Value {
  if (declared !== undefined && sameSettings(declared, stored)) return declared;
  if (isList(stored))
    return stored.map((item, at) => faithful(item, isList(declared) ? declared[at] : undefined));
  if (isDict(stored))
    return mapEntries(stored, (item, key) => faithful(item, field(declared, key)));
  return stored instanceof Real ? stored : asTyped(stored);
}

function formOf({ domain, path }: Address, value: Value): Form {
  const options: Dict = {
    ...(isPerHost(domain) && { current_host: true }),
    ...(path.length > 1 && { within: path.slice(0, -1) }),
  };
  const fields = { [path.at(-1) ?? '']: value };
  return { call: 'defaults', args: [nameOf(domain)], fields, options, shared: true };
}

interface States {
  readonly actual?: Claim<Spec>;
  readonly declared?: DockList;
  readonly acknowledged?: Claim<Spec>;
}

/** `value` is for `niwa.defaults`, and `sweet` for the key's own field, if it has one. */
function rewriteOf(
  address: Address,
  state: Claim,
  value: Value,
  sweet: Value | undefined,
): Rewrite {
  const sugar = sugarOf(address);
  const forms: Form[] = [
    ...(sugar && sweet !== undefined
      ? [{ call: sugar.call, args: [], fields: { [sugar.field]: sweet }, shared: true }]
      : []),
    formOf(address, value),
  ];
  return { forms, declares: new Map([[keyOf(address), state]]) };
}

/** While some apps wait to be installed, the line says more than the Dock does, as after a merge. */
function dockEdit(
  machine: Machine,
  address: Address,
  tiles: readonly Value[],
  { declared, acknowledged }: States,
): Omit<Suggestion, 'refusal'> {
  const items = pulledItems(machine, tiles, declared);
  const value = items.map((item) => tileOfItem(machine, item, address.path[0]));
  const rewrite = rewriteOf(address, claimFor(value), spelt(value) ?? value, items);
  if (items.length === tiles.length) return { rewrite };
  const conflict = acknowledged && !agrees(address, valueIn(declared), valueIn(acknowledged));
  const merged = claimFor(tiles.map((tile) => tileFor(appOf(tile), address.path[0])));
  return { rewrite, merged, caution: conflict ? 'its line has changed too' : undefined };
}

export function suggestionFor(machine: Machine, address: Address, states: States): Suggestion {
  const stored = valueIn(states.actual);
  const essence = stored === undefined ? ABSENT : essenceOf(address, stored);
  const plain = essence === undefined ? undefined : spelt(essence);
  const refusal = { verb: states.declared ? 'edit' : 'set', value: plain ?? stored };
  if (plain === undefined) {
    return { obstacle: 'its value holds something that a config cannot say', refusal };
  }
  const state = claimFor(stored);
  if (stored === undefined) return { rewrite: rewriteOf(address, state, ABSENT, ABSENT), refusal };
  if (holdsTiles(address) && isList(stored))
    return { ...dockEdit(machine, address, stored, states), refusal };
  const value = spelt(faithful(stored, valueIn(states.declared))) ?? plain;
  return { rewrite: rewriteOf(address, state, value, sugarOf(address)?.say?.(plain)), refusal };
}
