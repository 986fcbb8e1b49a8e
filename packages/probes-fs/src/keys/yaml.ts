// The `yaml` package would write the whole text anew, so only its parser is used.
import { isList, type Value } from '@niwa/model';
import { Malformed } from '../shared/sharing.ts';
import { syntaxWithBare } from './bare-names.ts';
import { editNode, reorderEntries } from './braces.ts';
import type { Sheet } from './format.ts';
import type { Reordering } from './order.ts';
import {
  endAbove,
  endAboveComments,
  endOfLine,
  endOfText,
  exchanges,
  indentBefore,
  insertion,
  lineAt,
  removal,
  replacement,
  type Splice,
} from './splices.ts';
import { inline, type Syntax, YAML_SYNTAX } from './syntax.ts';
import { alike, entryOf, isEmpty, isNull, isTable, sameMeaning, typedLike } from './values.ts';
import { type Line, readYaml, type YamlNode } from './yaml-tree.ts';

const takesLines = (value: Value): boolean => (isList(value) || isTable(value)) && !isEmpty(value);

class Editor {
  readonly #text: string;
  readonly #step: string;
  readonly #syntax: Syntax;

  constructor(text: string, { lines = [] }: YamlNode, syntax: Syntax) {
    this.#syntax = syntax;
    this.#text = text;
    const nested = lines.find(({ node }) => node.lines && isTable(node.value))?.node.lines?.[0];
    this.#step = (nested && this.#indentOf(nested)) || '  ';
  }

  /** Each of these entries, on a line of its own that starts with `indent`. */
  render(holder: Value, entries: readonly [string, Value][], indent: string): string {
    const lines = entries.map(([name, value]) => {
      const label = isList(holder) ? '- ' : this.#syntax.label(name);
      if (!takesLines(value)) return label + inline(YAML_SYNTAX, value);
      return isList(holder)
        ? label + this.render(value, Object.entries(value), `${indent}  `).trimStart()
        : label.trimEnd() + this.render(value, Object.entries(value), indent + this.#step);
    });
    return lines.map((line) => `\n${indent}${line}`).join('');
  }

  /** Nothing, unless the node's own lines can be edited to say this. */
  entries({ lines = [], value: held }: YamlNode, value: Value): Splice[] | undefined {
    const [first, last, pair] = [lines[0], lines.at(-1), alike(held, value)];
    if (!first || !last || !pair) return undefined;
    const [old, wanted] = pair;
    // The first entry may share its line with a dash.
    const isPinned = indentBefore(this.#text, first.start) === undefined;
    if (isPinned && !first.merges && entryOf(wanted, first.name) === undefined) return undefined;

    // An inherited key changes by getting a line of its own.
    const own = lines.filter(({ merges }) => !merges);
    const names = new Set(own.map(({ name }) => name));
    const fresh = Object.entries(wanted).filter(
      ([name, next]) => !names.has(name) && !sameMeaning(entryOf(old, name), next),
    );
    const added = this.render(value, fresh, this.#indentOf(first));
    const edits = own.flatMap((line) => {
      const next = entryOf(wanted, line.name);
      if (next === undefined) return this.#removal(line);
      return sameMeaning(entryOf(old, line.name), next) ? [] : this.#line(line, next);
    });
    return [...edits, insertion(endOfLine(this.#text, last.node.end), added)];
  }

  #indentOf({ start }: Line): string {
    return ' '.repeat(start - this.#text.lastIndexOf('\n', start) - 1);
  }

  /** Takes out a value that is below its name, and leaves any comment on the name's line. */
  #clearedBelow({ node, lead }: Line): Splice | undefined {
    const text = this.#text;
    const lines = { start: endAbove(text, node.start), end: endOfLine(text, node.end) };
    return node.start > endOfLine(text, lead) ? replacement(lines, '') : undefined;
  }

  #removal(line: Line): Splice[] {
    const below = this.#clearedBelow(line);
    const own = removal(this.#text, { start: line.start, end: below ? line.lead : line.node.end });
    return below ? [own, below] : [own];
  }

  #line(line: Line, wanted: Value): Splice[] {
    const [text, { node, lead }] = [this.#text, line];
    if (node.entries && (takesLines(node.value) || !takesLines(wanted)))
      return editNode(text, node, wanted, { syntax: this.#syntax });
    const inPlace = this.entries(node, wanted);
    if (inPlace)
      return takesLines(wanted)
        ? inPlace
        : [...inPlace, insertion(lead, ` ${inline(YAML_SYNTAX, wanted)}`)];

    const below = this.#clearedBelow(line);
    const cleared = below ?? replacement({ start: lead, end: node.end }, '');
    if (takesLines(wanted)) {
      const block = this.render(wanted, Object.entries(wanted), this.#indentOf(line) + this.#step);
      return [cleared, insertion(endOfLine(text, node.end), block)];
    }
    const value = inline(YAML_SYNTAX, typedLike(wanted, node.value));
    if (below) return [cleared, insertion(lead, ` ${value}`)];
    return [replacement(node, node.start === lead ? ` ${value}` : value)];
  }
}

function reorder(text: string, root: YamlNode, { table, names }: Reordering): Splice[] {
  const node = table.reduce<YamlNode | undefined>(
    (holder, name) => (holder?.lines ?? holder?.entries)?.find((line) => line.name === name)?.node,
    root,
  );
  if (!node?.lines) return node ? reorderEntries(text, node, names) : [];
  // A first entry that shares its line with a dash leaves no room for comments above it.
  const isPinned = indentBefore(text, node.start) === undefined;
  const lines = node.lines.map(({ name, start, node: { end } }, at) => {
    // The comments that open a file are not its first key's.
    const above = node === root && at === 0 ? endAbove(text, start) : endAboveComments(text, start);
    return { name, spans: [{ start: isPinned ? start : above, end: endOfLine(text, end) }] };
  });
  return exchanges(text, lines, names);
}

export function literal(text: string): Value {
  return readYaml(text, { isLoneValue: true }).root.value;
}

export function parse(text: string): Sheet {
  const { root, duplicates, bareNames, inexpressible } = readYaml(text);
  const value = isNull(root.value) ? {} : root.value;
  if (!isTable(value))
    throw new Malformed('it is not a map, so it has no keys', lineAt(text, root.start));
  return {
    value,
    duplicates,
    reorder: (reordering) => reorder(text, root, reordering),
    bareNames,
    inexpressible,
    splices(wanted, spellings) {
      const syntax = syntaxWithBare((name) => bareNames.has(name) || spellings.has(name));
      if (root.entries && !isEmpty(value)) return editNode(text, root, wanted, { syntax });
      const editor = new Editor(text, root, syntax);
      return (
        editor.entries(root, wanted) ?? [
          ...(root.start < root.end ? [removal(text, root)] : []),
          insertion(endOfText(text), editor.render(wanted, Object.entries(wanted), '')),
        ]
      );
    },
  };
}
