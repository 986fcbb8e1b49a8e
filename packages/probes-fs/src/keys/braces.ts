// Lists and tables between brackets, with commas between their entries. All of JSON is so, and some of TOML and YAML.
import { isList, type Value } from '@niwa/model';
import type { Path } from '../shared/address.ts';
import {
  before,
  endAboveComments,
  endOfLine,
  exchanges,
  indentBefore,
  indentOfLine,
  insertion,
  past,
  removal,
  replacement,
  type Span,
  type Splice,
} from './splices.ts';
import { inline, type Syntax, spread } from './syntax.ts';
import { addedTo, alike, type Collection, entryOf, sameMeaning, typedLike } from './values.ts';

export interface Node extends Span {
  readonly value: Value;
  /** Without these, it can only be replaced whole. */
  readonly entries?: readonly Entry[];
}

export interface Entry {
  /** In a list, its place. */
  readonly name: string;
  readonly start: number;
  readonly node: Node;
}

export interface Style {
  readonly syntax: Syntax;
  /** One level of indentation. Without it, a new value stays on one line. */
  readonly step?: string;
}

const SPACE_AND_COMMENTS = /(?:\s+|(?:\/\/|#).*|\/\*[\s\S]*?\*\/)*/y;

function commaAfter(text: string, { node }: Entry): Span | undefined {
  const start = past(text, node.end, SPACE_AND_COMMENTS);
  return text.charAt(start) === ',' ? { start, end: start + 1 } : undefined;
}

function render({ syntax, step }: Style, value: Value, indent: string): string {
  return step === undefined ? inline(syntax, value) : spread(syntax, value, indent, step);
}

function entryRemoval(text: string, entry: Entry): Splice[] {
  const [span, comma] = [{ start: entry.start, end: entry.node.end }, commaAfter(text, entry)];
  if (!comma) return [removal(text, span)];
  return text.slice(span.end, comma.start).trim() === ''
    ? [removal(text, { ...span, end: comma.end })]
    : [removal(text, span), removal(text, comma)];
}

/** An entry at the end of a line's list takes the space before it along, as it brought that. */
function tailRemoval(text: string, entry: Entry): Splice[] {
  const comma = commaAfter(text, entry);
  const isBare = !comma || text.slice(entry.node.end, comma.start).trim() === '';
  if (!isBare || indentBefore(text, entry.start) !== undefined) return entryRemoval(text, entry);
  return [
    replacement({ start: before(text, entry.start, ' \t'), end: (comma ?? entry.node).end }, ''),
  ];
}

/** New entries come last, laid out as the last is, and with a comma at the end only if it had one. */
function additions(
  text: string,
  node: Node,
  last: Entry,
  style: Style,
  added: readonly ((style: Style, indent: string) => string)[],
): Splice {
  const indent = indentBefore(text, last.start);
  const comma = commaAfter(text, last);
  const entries = added.map((entry) =>
    indent === undefined
      ? ` ${entry({ syntax: style.syntax }, '')}`
      : `\n${indent}${entry(style, indent)}`,
  );
  const at = indent === undefined ? (comma ?? last.node).end : before(text, node.end - 1);
  return insertion(at, entries.join(',') + (comma ? ',' : ''));
}

function editEntries(
  text: string,
  node: Node,
  [old, wanted]: [Collection, Collection],
  style: Style,
): Splice[] {
  const { entries = [] } = node;
  const lastKept = entries.findLast(({ name }) => entryOf(wanted, name) !== undefined);
  const isTail = ({ start }: Entry): boolean =>
    !!lastKept && start > lastKept.start && !text.slice(lastKept.node.end, start).includes('\n');
  const splices = entries.flatMap((entry) => {
    const value = entryOf(wanted, entry.name);
    if (value === undefined) return (isTail(entry) ? tailRemoval : entryRemoval)(text, entry);
    if (sameMeaning(entryOf(old, entry.name), value)) return [];
    const isOnItsLine = indentBefore(text, entry.start) !== undefined;
    return editNode(text, entry.node, value, isOnItsLine ? style : { syntax: style.syntax });
  });
  const added = addedTo(old, wanted).map(
    ([name, value]) =>
      (inner: Style, indent: string) =>
        (isList(wanted) ? '' : style.syntax.label(name)) + render(inner, value, indent),
  );

  const last = entries.at(-1);
  if (!last) {
    // Only comments are there.
    const indent = indentOfLine(text, node.start) + (style.step ?? '  ');
    const lines = added.map((entry) => `\n${indent}${entry(style, indent)}`);
    return [insertion(before(text, node.end - 1), lines.join(','))];
  }
  const comma = lastKept && commaAfter(text, lastKept);
  if (added.length === 0)
    return comma && !commaAfter(text, last) ? [...splices, replacement(comma, '')] : splices;
  const joint = lastKept && !comma ? [insertion(lastKept.node.end, ',')] : [];
  return [...splices, ...joint, additions(text, node, last, style, added)];
}

/** Whether there would be nothing between the brackets once the entries that must go have gone. */
function isClearedBy(
  text: string,
  { start, end, entries = [] }: Node,
  wanted: Collection,
): boolean {
  if (entries.some(({ name }) => entryOf(wanted, name) !== undefined)) return false;
  const starts = [start + 1, ...entries.map(({ node }) => node.end)];
  return starts.every((from, at) =>
    /^[\s,]*$/.test(text.slice(from, entries[at]?.start ?? end - 1)),
  );
}

/** What makes a node say `wanted`, touching as little of it as can be. */
export function editNode(text: string, node: Node, wanted: Value, style: Style): Splice[] {
  if (sameMeaning(node.value, wanted)) return [];
  const pair = node.entries && alike(node.value, wanted);
  if (pair && !isClearedBy(text, node, pair[1])) return editEntries(text, node, pair, style);
  const value = typedLike(wanted, node.value);
  return [replacement(node, render(style, value, indentOfLine(text, node.start)))];
}

/** An entry with a line of its own takes the comments above it and beside it along. The commas stay. */
export function reorderEntries(
  text: string,
  { entries = [] }: Node,
  names: readonly string[],
): Splice[] {
  const onLines = entries.map((entry) => {
    const { name, start, node } = entry;
    if (indentBefore(text, start) === undefined) return false;
    const rest = { start: (commaAfter(text, entry) ?? node).end, end: endOfLine(text, node.end) };
    const isAlone =
      rest.start <= rest.end &&
      /^\s*((\/\/|#).*|\/\*.*\*\/\s*)?$/.test(text.slice(rest.start, rest.end));
    return (
      isAlone && { name, spans: [{ start: endAboveComments(text, start), end: node.end }, rest] }
    );
  });
  const bare = entries.map(({ name, start, node }) => ({
    name,
    spans: [{ start, end: node.end }],
  }));
  return exchanges(text, onLines.every((each) => each !== false) ? onLines : bare, names);
}

/** The node that a path leads to from another. */
export function nodeAt(root: Node | undefined, path: Path): Node | undefined {
  return path.reduce((node, name) => node?.entries?.find((each) => each.name === name)?.node, root);
}
