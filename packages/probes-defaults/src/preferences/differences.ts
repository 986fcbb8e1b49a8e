import { sha256 } from '@niwa/files';
import {
  type Claim,
  type Dict,
  field,
  isDict,
  mapScalars,
  type Sighting,
  scalarsIn,
  spelt,
  type Value,
} from '@niwa/model';
import { type Address, keyOf, kindOf } from './address.ts';
import { isChurn } from './churn.ts';
import { holdsTiles } from './dock-apps.ts';
import type { Spec } from './spec.ts';
import { essenceOf } from './to-source.ts';
import { agrees } from './values.ts';

/** Domains by name. One that could not be read is left out, and so never looks emptied. */
export type Snapshot = ReadonlyMap<string, Dict>;

const inside = ({ domain, path }: Address, name: string): Address => ({
  domain,
  path: [...path, name],
});

function keeping(dict: Dict, keep: (name: string, value: Value) => Value | undefined): Dict {
  return Object.fromEntries(
    Object.entries(dict).flatMap(([name, value]) => {
      const kept = keep(name, value);
      return kept === undefined ? [] : [[name, kept]];
    }),
  );
}

/** As much of a value as a person could have chosen. Dates and data are an app's own business. */
function chosen(address: Address, value: Value, values: Dict): Value | undefined {
  if (isChurn(address, values)) return undefined;
  if (isDict(value))
    return keeping(value, (name, item) => chosen(inside(address, name), item, values));
  const essence = essenceOf(address, value);
  if (essence === undefined || spelt(essence) === undefined) return undefined;
  return scalarsIn(essence).some((scalar) => typeof scalar === 'object') ? undefined : essence;
}

/** What a domain holds that a person could have chosen and a config could say. */
export function settingsOf(domain: string, values: Dict): Dict {
  return keeping(values, (name, value) => chosen({ domain, path: [name] }, value, values));
}

/**
 * A value with each text as its digest, which is enough to tell a change. Any text may be a
 * credential, but for the paths of the Dock's tiles. Digesting it again changes nothing.
 */
export function digested(address: Address, value: Value): Value {
  if (holdsTiles(address)) return value;
  return mapScalars(value, (scalar) =>
    typeof scalar === 'string' && !/^sha256:[\da-f]{64}$/.test(scalar)
      ? `sha256:${sha256(scalar)}`
      : scalar,
  );
}

/** A shortcut has two to four parts, and a colour four. A panel of settings has a dozen or more. */
const MOST_PARTS = 8;

function partsIn(value: Value): number {
  return isDict(value)
    ? Object.values(value).reduce<number>((sum, item) => sum + partsIn(item), 0)
    : 1;
}

/**
 * Whether a dictionary is one value in several parts, such as a key code with its modifiers. One
 * that holds only dictionaries is a table of such values.
 */
function isCompound(dict: Dict): boolean {
  return !Object.values(dict).every(isDict) && partsIn(dict) <= MOST_PARTS;
}

/**
 * A change inside a dictionary is that entry's, as deep down as the dictionaries were there before.
 * In a compound value it brings the `unchanged` parts along, as a new Mac has none of them.
 */
function changesAt(
  address: Address,
  was: Value | undefined,
  stored: Value | undefined,
  values: Dict,
  unchanged = false,
): Sighting<Claim<Spec>>[] {
  const is = stored === undefined ? undefined : chosen(address, stored, values);
  if (isChurn(address, values) || (stored !== undefined && is === undefined)) return [];
  const inPart = isDict(is) && !agrees(address, is, stored);
  if (isDict(is) && (isDict(was) || (was === undefined && (address.path.length === 1 || inPart)))) {
    const entries = (all: boolean): Sighting<Claim<Spec>>[] =>
      Object.keys({ ...was, ...is })
        .sort()
        .flatMap((name) =>
          changesAt(inside(address, name), field(was, name), field(stored, name), values, all),
        );
    const changes = entries(unchanged);
    return !unchanged && changes.length > 0 && !inPart && isCompound(is) ? entries(true) : changes;
  }
  const [before, after] = [was, stored].map((value) =>
    value === undefined ? value : digested(address, value),
  );
  if (inPart || (!unchanged && agrees(address, before, after))) return [];
  const actual = stored === undefined ? undefined : { spec: { value: stored } };
  return [{ kind: kindOf(address), key: keyOf(address), actual }];
}

export function differences(before: Snapshot, after: Snapshot): Sighting<Claim<Spec>>[] {
  return [...after].flatMap(([domain, values]) => {
    const earlier = before.get(domain);
    if (!earlier) return [];
    const was = settingsOf(domain, earlier);
    return Object.keys({ ...was, ...values })
      .sort()
      .flatMap((name) =>
        changesAt({ domain, path: [name] }, field(was, name), field(values, name), values),
      );
  });
}
