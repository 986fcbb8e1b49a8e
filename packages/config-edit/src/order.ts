// The order of a table's fields, for the calls in which that is the order in a file.
import { type Form, field, isDict, isList, type Value } from '@niwa/model';
import { nameOf, valueNode } from './literals.ts';
import {
  endOfLine,
  insertion,
  type Node,
  partsOf,
  type Splice,
  separatorAfter,
  startsLine,
  startWithComments,
} from './syntax.ts';

type RankOf = NonNullable<Form['rankOf']>;

/**
 * For each new field, how many of a table's entries go before it. It follows the entry that is next
 * below it in rank, and without a rank it comes last.
 */
export function placesFor(
  added: readonly string[],
  present: readonly ReturnType<typeof nameOf>[],
  rankOf: RankOf = () => undefined,
): { name: string; count: number }[] {
  const ranked = present.flatMap((name, at) => {
    const rank = typeof name === 'string' ? rankOf(name) : undefined;
    return rank === undefined ? [] : [{ rank, name: undefined, count: at + 1 }];
  });
  let count = (ranked[0]?.count ?? present.length + 1) - 1;
  const last = Number.MAX_SAFE_INTEGER;
  return [...ranked, ...added.map((name) => ({ rank: rankOf(name) ?? last, name, count: 0 }))]
    .sort((a, b) => a.rank - b.rank)
    .flatMap((each) => {
      if (each.name !== undefined)
        return { name: each.name, count: each.rank === last ? present.length : count };
      count = each.count;
      return [];
    });
}

/**
 * The next edit that sorts a table's entries by rank. One with a line of its own takes its comments
 * along, and one with no rank stays where it is.
 */
export function sortEntries(text: string, table: Node, rankOf: RankOf): Splice[] {
  const slots = partsOf(table).flatMap((entry) => {
    const name = nameOf(entry);
    const rank = typeof name === 'string' ? rankOf(name) : undefined;
    return rank === undefined ? [] : [{ entry, rank }];
  });
  const sorted = slots.toSorted((a, b) => a.rank - b.rank);
  const moves = slots.flatMap(({ entry }, at) => {
    const source = sorted[at]?.entry ?? entry;
    return source === entry ? [] : [{ entry, source }];
  });
  const endOf = (entry: Node): number | undefined =>
    endOfLine(text, separatorAfter(entry) ?? entry);
  const hasLines = moves.every(
    ({ entry }) => startsLine(text, entry) && endOf(entry) !== undefined,
  );
  const last = moves.at(-1)?.entry;
  if (hasLines && last && !separatorAfter(last)) return [insertion(last.endIndex, ',')];
  const spanOf = (entry: Node): [start: number, end: number] =>
    hasLines
      ? [startWithComments(text, entry), endOf(entry) ?? entry.endIndex]
      : [entry.startIndex, entry.endIndex];
  return moves.map(({ entry, source }) => {
    const [start, end] = spanOf(entry);
    return { start, end, text: text.slice(...spanOf(source)).replaceAll('\r\n', '\n') };
  });
}

/** The next edits that give a literal which says `value` the order of its tables too. */
export function stepOrder(text: string, node: Node, value: Value | undefined): Splice[] {
  if (node.type !== 'table_constructor') return [];
  const ranks = new Map(Object.keys(isDict(value) ? value : {}).map((name, at) => [name, at]));
  const own = sortEntries(text, node, (name) => ranks.get(name));
  if (own.length > 0) return own;
  return partsOf(node).flatMap((entry, at) =>
    stepOrder(
      text,
      valueNode(entry),
      isList(value) ? value[at] : field(value, nameOf(entry) ?? ''),
    ),
  );
}
