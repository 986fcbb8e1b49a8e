// The order of names in a JSON, TOML or YAML table. niwa always writes it as a line has it. Whether an
// app goes by it cannot be known, so it is compared where the names suggest that one does.
import { type Dict, field, isList, orderedRecord, type Value } from '@niwa/model';
import type { Path } from '../shared/address.ts';
import {
  asBarriers,
  ceilingsOf,
  type FileLayout,
  type Member,
  settledPositions,
  withFloors,
} from '../shared/lineup.ts';
import type { Arrangement, Format } from './format.ts';
import { isTable, pathId, valueAt } from './values.ts';

/** The name of a setting: `fontSize`, `editor.tab-size`, `$schema` or `[python]`. */
const WORD = /^[$[]?[\p{L}_][\p{L}\p{N}_.-]*\]?$/u;

/**
 * An app looks a word up by name. Any other name, such as a pattern, a path or a number, may be a rule
 * that is tried in turn, so its order counts against every other.
 */
export const keyMember = (name: string): Member => ({
  id: name,
  ...(WORD.test(name) && { lane: name }),
});

type Rules = Pick<Format, 'isUnordered'>;

export function membersIn({ isUnordered }: Rules, table: Value | undefined): Member[] | undefined {
  if (!isTable(table)) return undefined;
  return Object.entries(table).flatMap(([name, value]) =>
    isUnordered?.(value) ? [] : keyMember(name),
  );
}

export function layoutOf(root: Dict): FileLayout {
  const tables = new Map<string, ReadonlyMap<string, number>>();
  return (path) => {
    const table = valueAt(root, path);
    const positions =
      tables.get(pathId(path)) ??
      new Map(Object.keys(isTable(table) ? table : {}).map((name, at) => [name, at]));
    tables.set(pathId(path), positions);
    return (name) => positions.get(name);
  };
}

/** A layout without the keys that have no order, such as TOML's sections. */
export function withoutUnordered(
  { isUnordered }: Rules,
  root: Dict,
  layout: FileLayout,
): FileLayout {
  return (table) => (name) =>
    isUnordered?.(valueAt(root, [...table, name]) ?? '') ? undefined : layout(table)(name);
}

/** The names that have an order, with each run of words sorted: the one form of all equal orders. */
function canonicalNames({ isUnordered }: Rules, table: Dict, names = Object.keys(table)): string[] {
  const runs: string[][] = [[]];
  for (const name of names.filter((each) => !isUnordered?.(table[each] ?? ''))) {
    if (WORD.test(name)) runs.at(-1)?.push(name);
    else runs.push([name], []);
  }
  return runs.flatMap((run) => run.sort());
}

const orderCounts = (names: readonly string[]): boolean =>
  names.length > 1 && !names.every((name) => WORD.test(name));

const sameNames = (a: readonly string[], b: readonly string[]): boolean =>
  a.length === b.length && a.every((name, at) => name === b[at]);

/**
 * The order inside a value, as a spec stores it, since the journal sorts every table. Each table in
 * which it counts has a list of indices into its sorted names, so that a secret name stays out.
 */
export function orderOf(rules: Rules, value: Value): number[][] {
  if (isList(value)) return value.flatMap((item) => orderOf(rules, item));
  if (!isTable(value)) return [];
  const [sorted, names] = [Object.keys(value).sort(), canonicalNames(rules, value)];
  const inner = sorted.flatMap((name) => orderOf(rules, value[name] ?? ''));
  if (!orderCounts(names)) return inner;
  const indices = new Map(sorted.map((name, at) => [name, at]));
  return [names.map((name) => indices.get(name) ?? 0), ...inner];
}

/** A value from the journal, put back in the order that `orderOf` gave. */
export function inStoredOrder(
  rules: Rules,
  stored: Value,
  order: readonly (readonly number[])[],
): Value {
  const tables = order.values();
  const restore = (value: Value): Value => {
    if (isList(value)) return value.map(restore);
    if (!isTable(value)) return value;
    const sorted = Object.keys(value).sort();
    const indices: readonly number[] =
      (orderCounts(canonicalNames(rules, value)) && tables.next().value) || [];
    const items = new Map(sorted.map((name) => [name, restore(value[name] ?? '')]));
    const names = [...indices.flatMap((at) => sorted[at] ?? []), ...sorted];
    return orderedRecord(names.map((name) => [name, items.get(name) ?? '']));
  };
  return restore(stored);
}

/** Whether two values have the names that they share in different orders, where that counts. */
export function ordersClash(rules: Rules, a: Value | undefined, b: Value | undefined): boolean {
  if (a === b) return false;
  if (isList(a) && isList(b)) return a.some((item, at) => ordersClash(rules, item, b[at]));
  if (!isTable(a) || !isTable(b)) return false;
  const shared = (table: Dict, other: Dict): string[] =>
    Object.keys(table).filter((name) => Object.hasOwn(other, name));
  const names = shared(a, b);
  return (
    !sameNames(canonicalNames(rules, a, names), canonicalNames(rules, a, shared(b, a))) ||
    names.some((name) => ordersClash(rules, a[name], b[name]))
  );
}

/** A value with its tables in the order of those of another. Names that the other lacks come last. */
export function orderedLike(value: Value, like: Value | undefined): Value {
  if (isList(value))
    return value.map((item, at) => orderedLike(item, isList(like) ? like[at] : undefined));
  if (!isTable(value) || !isTable(like)) return value;
  const names = new Set([
    ...Object.keys(like).filter((name) => Object.hasOwn(value, name)),
    ...Object.keys(value),
  ]);
  return orderedRecord(
    Array.from(names, (name) => [name, orderedLike(value[name] ?? '', field(like, name))]),
  );
}

/** `names`, with each of the `loose` ones just above the next member that stays, or else no higher than its floor. */
function placing(
  names: readonly string[],
  members: readonly Member[],
  isLoose: (name: string) => boolean,
): string[] {
  const positions = new Map(names.flatMap((name, at) => (isLoose(name) ? [] : [[name, at]])));
  const positionOf = (name: string): number | undefined => positions.get(name);
  const settled = settledPositions(members, positionOf);
  const ceilings = [asBarriers(members), members].map((each) => ceilingsOf(each, settled));
  const indices = new Map(names.map((name, at) => [name, at]));
  for (const [{ id }, floor] of withFloors(members, positionOf)) {
    const index = indices.get(id);
    if (index === undefined || !isLoose(id)) continue;
    const ceiling = ceilings
      .map((ceilingOf) => ceilingOf(id))
      .find((each) => each > floor.position);
    const hasCeiling = ceiling !== undefined && Number.isFinite(ceiling);
    positions.set(id, hasCeiling ? ceiling - 0.5 : Math.max(index, floor.position));
  }
  return [...positions].sort(([, a], [, b]) => a - b).map(([name]) => name);
}

/** The value that is to replace `old`. Names keep their places in the file unless that changes the meaning. */
export function keepingOrder(rules: Rules, wanted: Value, old: Value | undefined): Value {
  if (isList(wanted) && isList(old))
    return wanted.map((item, at) => keepingOrder(rules, item, old[at]));
  if (!isTable(wanted) || !isTable(old)) return wanted;
  const own = Object.keys(wanted);
  const kept = Object.keys(old).filter((name) => Object.hasOwn(wanted, name));
  const woven = placing(
    [...new Set([...kept, ...own])],
    own.map(keyMember),
    (name) => !Object.hasOwn(old, name),
  );
  const names = sameNames(canonicalNames(rules, wanted, woven), canonicalNames(rules, wanted))
    ? woven
    : own;
  return orderedRecord(
    names.map((name) => [name, keepingOrder(rules, wanted[name] ?? '', field(old, name))]),
  );
}

/** All of a file's keys, with those that are new or that move put where their lines say. */
export function arranged(
  table: Dict,
  old: Value | undefined,
  arrangement: Arrangement,
  path: Path = [],
): Dict {
  const members = arrangement.membersOf(path);
  if (!members) return table;
  const ids = new Set(members.map(({ id }) => id));
  const isLoose = (name: string): boolean =>
    field(old, name) === undefined || arrangement.moves(path, name);
  return orderedRecord(
    placing(Object.keys(table), members, (name) => ids.has(name) && isLoose(name)).map((name) => {
      const value = table[name] ?? '';
      return [
        name,
        isTable(value) ? arranged(value, field(old, name), arrangement, [...path, name]) : value,
      ];
    }),
  );
}

export interface Reordering {
  /** In a list, it has the place too. */
  readonly table: Path;
  readonly names: readonly string[];
}

/** The tables of `held` whose names are not in the order that they have in `wanted`. */
export function reorderings(
  held: Value | undefined,
  wanted: Value,
  table: Path = [],
): Reordering[] {
  if (isList(held) && isList(wanted))
    return wanted.flatMap((item, at) => reorderings(held[at], item, [...table, String(at)]));
  if (!isTable(held) || !isTable(wanted)) return [];
  const names = Object.keys(wanted);
  const inner = names.flatMap((name) =>
    reorderings(held[name], wanted[name] ?? '', [...table, name]),
  );
  return sameNames(Object.keys(held), names) ? inner : [{ table, names }, ...inner];
}
