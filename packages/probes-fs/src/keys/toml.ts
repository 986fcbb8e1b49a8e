// A TOML table may be spread over headings and dotted names, anywhere in the file.
import { type Dict, field, isList, type Value } from '@niwa/model';
import type { Path } from '../shared/address.ts';
import { Malformed } from '../shared/sharing.ts';
import { editNode, nodeAt, reorderEntries } from './braces.ts';
import type { Sheet } from './format.ts';
import { keyMember, type Reordering } from './order.ts';
import {
  endAbove,
  endAboveComments,
  endOfLine,
  endOfText,
  exchanges,
  headingRemoval,
  indentBefore,
  insertion,
  past,
  removal,
  type Splice,
} from './splices.ts';
import { inline, needsHeading, TOML_SYNTAX, tomlName } from './syntax.ts';
import { type Pair, readToml, type Section } from './toml-tree.ts';
import { isEmpty, isTable, pathId, sameMeaning, startsWith } from './values.ts';

type Entries = readonly (readonly [string, Value])[];

/** The comments that open a file: a paragraph of their own, or directives such as `#:schema`. */
const PREAMBLE = /(?:\r?\n#.*)+(?=\r?\n\r?\n|\s*$)|(?:\r?\n#:.*)*/y;

const dotted = (path: Path): string => path.map(tomlName).join('.');
const lineOf = (path: Path, value: Value): string =>
  `${dotted(path)} = ${inline(TOML_SYNTAX, value)}`;

/**
 * The entries that are written as lines, and those that are written as sections. Where the order of
 * the names may count, a table that comes before a plain value is written inline, to stay before it.
 */
function linesAndSections(entries: Entries): [Entries, Entries] {
  const isOrdered = entries.some(([name]) => keyMember(name).lane === undefined);
  const lastLine = isOrdered ? entries.findLastIndex(([, value]) => !needsHeading(value)) : -1;
  const isLine = ([, value]: Entries[number], at: number): boolean =>
    at < lastLine || !needsHeading(value);
  return [entries.filter(isLine), entries.filter((entry, at) => !isLine(entry, at))];
}

/** The sections for entries that are tables, or lists of them. */
function sectionsFor(above: Path, entries: Entries): string[] {
  return entries.flatMap(([name, value]) => {
    const path = [...above, name];
    if (!isList(value)) return sectionOf(path, Object.entries(value));
    return value.map((item) =>
      [
        `[[${dotted(path)}]]`,
        ...Object.entries(item).map(([key, each]) => lineOf([key], each)),
      ].join('\n'),
    );
  });
}

function sectionOf(path: Path, entries: Entries): string[] {
  const [plain, tables] = linesAndSections(entries);
  const lines = plain.map(([name, value]) => lineOf([name], value));
  const own = lines.length > 0 ? [[`[${dotted(path)}]`, ...lines].join('\n')] : [];
  return [...own, ...sectionsFor(path, tables)];
}

class Editor {
  readonly #text: string;
  readonly #sections: readonly Section[];
  readonly #pairs: ReadonlyMap<string, Pair>;
  readonly #splices: Splice[] = [];
  readonly #appended: string[] = [];

  constructor(text: string, sections: readonly Section[]) {
    this.#text = text;
    this.#sections = sections;
    this.#pairs = new Map(
      sections.flatMap(({ pairs }) => pairs.map((pair) => [pathId(pair.path), pair])),
    );
  }

  splices(old: Dict, wanted: Dict): Splice[] {
    this.#edit([], old, wanted);
    const isBlank = this.#text.trim() === '' && this.#splices.every(({ text }) => text === '');
    const end = this.#appended.map((section) => `\n\n${section}`).join('');
    return [...this.#splices, insertion(endOfText(this.#text), isBlank ? end.slice(1) : end)];
  }

  #edit(above: Path, table: Dict, wanted: Dict): void {
    const added = Object.entries(wanted).filter(([name]) => field(table, name) === undefined);
    for (const [name, old] of Object.entries(table)) {
      const [path, value] = [[...above, name], field(wanted, name)];
      if (sameMeaning(old, value)) continue;
      const pair = this.#pairs.get(pathId(path));
      if (pair && value !== undefined) {
        this.#splices.push(...editNode(this.#text, pair.node, value, { syntax: TOML_SYNTAX }));
      } else if (isTable(old) && isTable(value) && !(isEmpty(value) && !this.#sectionAt(path))) {
        this.#edit(path, old, value);
      } else if (
        isList(old) &&
        isList(value) &&
        old.length === value.length &&
        value.every(isTable)
      ) {
        this.#edit(
          path,
          Object.fromEntries(Object.entries(old)),
          Object.fromEntries(Object.entries(value)),
        );
      } else {
        this.#remove(path);
        if (value !== undefined) added.push([name, value]);
      }
    }
    if (added.length > 0) this.#add(above, added);
  }

  #sectionAt(path: Path): Section | undefined {
    return this.#sections.find(
      (each) => each.path.length === path.length && startsWith(each.path, path),
    );
  }

  #remove(path: Path): void {
    for (const { path: own, heading, pairs } of this.#sections) {
      if (heading && startsWith(own, path)) this.#splices.push(headingRemoval(this.#text, heading));
      for (const { start, node } of pairs.filter((pair) => startsWith(pair.path, path)))
        this.#splices.push(removal(this.#text, { start, end: node.end }));
    }
  }

  /** A table that dotted names have made cannot be given a heading, so it gets more of them. */
  #add(path: Path, entries: Entries): void {
    const isInside = (pair: Pair): boolean => startsWith(pair.path, path);
    const section =
      this.#sectionAt(path) ??
      this.#sections.find((each) => startsWith(path, each.path) && each.pairs.some(isInside));
    if (!section) {
      this.#appended.push(...sectionOf(path, entries));
      return;
    }
    // A heading at the end of the file would belong to the last table of a list, whichever was meant.
    const takesHeadings =
      section.path.length === path.length && !path.some((name) => /^\d+$/.test(name));
    const last = section.pairs.findLast(isInside);
    const indent = (last && indentBefore(this.#text, last.start)) ?? '';
    const [plain, tables] = takesHeadings ? linesAndSections(entries) : [entries, []];
    const lines = plain.map(
      ([name, value]) => `\n${indent}${lineOf([...path.slice(section.path.length), name], value)}`,
    );
    const end = (last?.node ?? section.heading)?.end;
    const at = end === undefined ? past(this.#text, 0, PREAMBLE) : endOfLine(this.#text, end);
    this.#splices.push(insertion(at, lines.join('')));
    this.#appended.push(...sectionsFor(path, tables));
  }
}

/** Lines move among the lines of their section, and inline tables' entries among each other. Sections stay. */
function reorder(
  text: string,
  sections: readonly Section[],
  { table, names }: Reordering,
): Splice[] {
  return sections
    .filter(({ path }) => startsWith(table, path))
    .flatMap(({ heading, pairs }) => {
      const holder = pairs.find(({ path }) => startsWith(table, path));
      const node = holder && nodeAt(holder.node, table.slice(holder.path.length));
      if (node) return reorderEntries(text, node, names);
      const lines = pairs.flatMap(({ path, start, node: { end } }, at) => {
        if (!startsWith(path, table)) return [];
        // The comments that open a file are not its first key's.
        const from = heading || at > 0 ? endAboveComments(text, start) : endAbove(text, start);
        return {
          name: path[table.length] ?? '',
          spans: [{ start: from, end: endOfLine(text, end) }],
        };
      });
      const present = new Set(lines.map(({ name }) => name));
      const wanted = names.filter((name) => present.has(name));
      return [...present].every((name, at) => name === wanted[at])
        ? []
        : exchanges(text, lines, names);
    });
}

export function literal(text: string): Value {
  const [only, ...others] = Object.values(readToml(`value = ${text}`).value);
  if (only === undefined || others.length > 0) throw new Malformed('it is not one value', 1);
  return only;
}

export function parse(text: string): Sheet {
  const { value, sections } = readToml(text);
  return {
    value,
    // TOML has none: with one, it does not parse.
    duplicates: [],
    isImplicit: (path) =>
      !sections.some(
        (section) =>
          pathId(section.path) === pathId(path) ||
          section.pairs.some((pair) => startsWith(path, pair.path)),
      ),
    reorder: (reordering) => reorder(text, sections, reordering),
    splices: (wanted) => new Editor(text, sections).splices(value, wanted),
  };
}
