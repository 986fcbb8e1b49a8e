import {
  apiValueArgument,
  apiValueName,
  type Dict,
  type Form,
  field,
  groupBy,
  isDict,
  isList,
  sameValue,
  type Value,
} from '@niwa/model';
import { longString, nameOf, readLiteral, render, renderField, valueNode } from './literals.ts';
import { placesFor, sortEntries, stepOrder } from './order.ts';
import { quote } from './quote.ts';
import {
  argumentsOf,
  endOfLine,
  indentAt,
  insertion,
  lineStart,
  type Node,
  partsOf,
  type Splice,
  separatorAfter,
  startsLine,
} from './syntax.ts';

/** The text being edited, and the name under which it holds niwa's API. */
export interface Sheet {
  readonly text: string;
  readonly api: string;
  /** A table that says a value must also have its names in that value's order. */
  readonly isOrdered?: boolean;
}

/** The edit would have to replace something that is computed, or swallow a comment. */
export class Unsafe extends Error {}

/** Adds entries after `count` others, laid out as their neighbours are. */
function insertEntries(
  { text }: Sheet,
  table: Node,
  count: number,
  entries: readonly ((indent: string) => string)[],
  fields = partsOf(table),
): Splice[] {
  const [previous, next] = [fields[count - 1], fields[count]];
  const neighbour = previous ?? next;
  const opening = table.firstChild ?? table;
  const mark = (neighbour && separatorAfter(neighbour)?.text) ?? ',';
  const inLine = (indent: string): string => entries.map((entry) => entry(indent)).join(`${mark} `);
  const onLines = (indent: string): string =>
    entries.map((entry) => `\n${indent}${entry(indent)}`).join(mark);
  if (!neighbour) {
    const [outer, end] = [indentAt(text, table.startIndex), endOfLine(text, opening)];
    if (end !== undefined) return [insertion(end, `${onLines(`${outer}  `)},`)];
    const closed = text.charAt(opening.endIndex) === '}';
    return [insertion(opening.endIndex, ` ${inLine(outer)}${closed ? ' ' : ''}`)];
  }

  const indent = indentAt(text, neighbour.startIndex);
  const separator = previous && separatorAfter(previous);
  const end = startsLine(text, neighbour)
    ? endOfLine(text, separator ?? previous ?? opening)
    : undefined;
  if (end === undefined) {
    return previous
      ? [insertion(previous.endIndex, `${mark} ${inLine(indent)}`)]
      : [insertion(neighbour.startIndex, `${inLine(indent)}${mark} `)];
  }
  return previous && !separator
    ? [insertion(previous.endIndex, mark), insertion(end, onLines(indent))]
    : [insertion(end, onLines(indent) + mark)];
}

function refuseToSwallowComments(node: Node): void {
  if (node.descendantsOfType('comment').length > 0) throw new Unsafe('a comment is in the way');
}

/** A comment beside the entry stays. A line that is left empty goes. */
export function removeEntry({ text }: Pick<Sheet, 'text'>, entry: Node): Splice[] {
  refuseToSwallowComments(entry);
  const separator = separatorAfter(entry);
  if (separator && separator.previousSibling?.type === 'comment') {
    return [entry, separator].map((node) => ({
      start: node.startIndex,
      end: node.endIndex,
      text: '',
    }));
  }
  const end = (separator ?? entry).endIndex;
  const [rest = ''] = /^[ \t]*(\r?\n)?/.exec(text.slice(end, end + 200)) ?? [];
  const comma = entry.previousSibling;
  const isLastOnOneLine = !separator && comma?.type === ',' && !startsLine(text, entry);
  if (isLastOnOneLine) return [{ start: comma.startIndex, end, text: '' }];
  if (!rest.endsWith('\n')) return [{ start: entry.startIndex, end: end + rest.length, text: '' }];
  return startsLine(text, entry)
    ? [{ start: lineStart(text, entry.startIndex), end: end + rest.length, text: '' }]
    : [{ start: entry.startIndex, end, text: '' }];
}

/** Moves an entry up to follow `count` others, with the comment beside it. Nothing, unless each has its own line. */
function moveEntry({ text }: Sheet, table: Node, entry: Node, count: number): Splice[] | undefined {
  const previous = partsOf(table)[count - 1];
  const anchor = previous ? separatorAfter(previous) : table.firstChild;
  const separator = separatorAfter(entry);
  const [to, end] = [anchor && endOfLine(text, anchor), endOfLine(text, separator ?? entry)];
  if (!to || !end || !startsLine(text, entry)) return undefined;
  const start = lineStart(text, entry.startIndex);
  const line =
    text.slice(start, entry.endIndex) + (separator ? '' : ',') + text.slice(entry.endIndex, end);
  return [
    insertion(to, `\n${line.replaceAll('\r\n', '\n')}`),
    { start, end: text.indexOf('\n', end) + 1, text: '' },
  ];
}

export function replace({ text, api }: Sheet, node: Node, value: Value): Splice[] {
  refuseToSwallowComments(node);
  const opening = node.type === 'string' ? node.text.charAt(0) : '';
  const kept =
    typeof value === 'string' &&
    (opening === '[' ? longString(value) : opening === "'" && quote(value, "'"));
  const style = { api, indent: indentAt(text, node.startIndex) };
  const lead = node.startPosition.column;
  return [{ start: node.startIndex, end: node.endIndex, text: kept || render(value, style, lead) }];
}

function stepList(
  sheet: Sheet,
  table: Node,
  old: readonly Value[],
  list: readonly Value[],
): Splice[] {
  const index = old.findIndex((item, at) => !sameValue(item, list[at]));
  const at = index < 0 ? old.length : index;
  const [entry, wanted] = [partsOf(table)[at], list[at]];
  const occurs = (item: Value | undefined, among: readonly Value[]): boolean =>
    among.slice(at).some((other) => sameValue(item, other));

  if (wanted === undefined) return entry ? removeEntry(sheet, entry) : [];
  if (entry && !occurs(old[at], list)) {
    return occurs(wanted, old) ? removeEntry(sheet, entry) : step(sheet, valueNode(entry), wanted);
  }
  const later = partsOf(table).find((_, place) => place > at && sameValue(old[place], wanted));
  return (
    (later && moveEntry(sheet, table, later, at)) ??
    insertEntries(sheet, table, at, [(indent) => render(wanted, { api: sheet.api, indent })])
  );
}

/** The next edits that give a table these fields, and take those `without`. None, once it is so. */
export function stepFields(
  sheet: Sheet,
  table: Node,
  fields: Dict,
  {
    nested,
    without = [],
    rankOf,
    reorders,
  }: Pick<Form, 'nested' | 'without' | 'rankOf' | 'reorders'> = {},
): Splice[] {
  const entries = partsOf(table);
  const names = entries.map(nameOf);
  const nodes = new Map(entries.map((entry, at) => [names[at], valueNode(entry)]));
  const changes = Object.entries(fields).flatMap(([name, value]) => {
    const node = nodes.get(name);
    if (!node) return [];
    return nested && isDict(value) && node.type === 'table_constructor'
      ? stepFields(sheet, node, value)
      : step(sheet, node, value);
  });
  if (changes.length > 0) return changes;

  const missing = Object.keys(fields).filter((name) => !nodes.has(name));
  const places = groupBy(placesFor(missing, names, rankOf), ({ count }) => count);
  const additions = [...places].flatMap(([count, added]) => {
    const texts = added.map(
      ({ name }) =>
        (indent: string) =>
          renderField(name, fields[name] ?? '', { api: sheet.api, indent }),
    );
    return insertEntries(sheet, table, count, texts, entries);
  });
  if (additions.length > 0) return additions;

  const gone = entries.find((_, at) => without.includes(names[at] ?? ''));
  if (gone) return removeEntry(sheet, gone);
  return reorders && rankOf ? sortEntries(sheet.text, table, rankOf) : [];
}

/** A call with further arguments is no literal, but its first can be edited for a value of that call. */
function stepArgument(sheet: Sheet, node: Node, value: Value): Splice[] {
  const called = node.type === 'function_call' ? node.childForFieldName('name')?.text : undefined;
  const isSameCall = called !== undefined && called.split('.').at(-1) === apiValueName(value);
  const [argument, wanted] = [isSameCall && argumentsOf(node)[0], apiValueArgument(value)];
  if (!argument || wanted === undefined) throw new Unsafe('its value is computed');
  return step(sheet, argument, wanted);
}

/** The next edit that makes a literal say `value`, touching as little of it as can be. */
export function step(sheet: Sheet, node: Node, value: Value): Splice[] {
  const old = readLiteral(node);
  if (old === undefined) return stepArgument(sheet, node, value);
  if (sameValue(old, value)) return sheet.isOrdered ? stepOrder(sheet.text, node, value) : [];
  // `niwa.plist.real(1)` stays a real when it becomes 2.
  const argument =
    typeof value === 'number' && apiValueName(old) === 'plist.real' && argumentsOf(node)[0];
  if (argument) return step(sheet, argument, value);
  if (isList(old) && isList(value) && old.length > 0) return stepList(sheet, node, old, value);
  if (!isDict(old) || !isDict(value) || apiValueName(old) || apiValueName(value)) {
    return replace(sheet, node, value);
  }
  const splices = stepFields(sheet, node, value);
  const gone = partsOf(node).find((entry) => field(value, nameOf(entry) ?? '') === undefined);
  return splices.length > 0 || !gone ? splices : removeEntry(sheet, gone);
}

/** Adds a name to a list: in its place if the list is sorted, and otherwise at the end. */
export function joinList(sheet: Sheet, table: Node, item: string): Splice[] {
  const names = partsOf(table).map((entry) =>
    nameOf(entry) === undefined ? readLiteral(valueNode(entry)) : null,
  );
  if (names.includes(null)) throw new Unsafe('it is not a list');
  if (names.includes(item)) return [];
  const sorted = names.every(
    (name, at) => typeof name === 'string' && name >= String(names[at - 1] ?? ''),
  );
  const later = sorted ? names.findIndex((name) => String(name) > item) : -1;
  const mark = partsOf(table)[0]?.text.startsWith("'") ? "'" : '"';
  return insertEntries(sheet, table, later < 0 ? names.length : later, [() => quote(item, mark)]);
}
