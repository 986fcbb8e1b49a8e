// A TOML text as its sections and the lines in them, with where each stands.
import { type Dict, integer, orderedRecord, real, type Value } from '@niwa/model';
import { type AST, ParseError, parseTOML } from 'toml-eslint-parser';
import type { Path } from '../shared/address.ts';
import { Malformed } from '../shared/sharing.ts';
import type { Node } from './braces.ts';
import { lineAt, refuseDepth, type Span, TOO_DEEP } from './splices.ts';
import { literal } from './values.ts';

/** `name = value`, under its whole path. */
export interface Pair {
  readonly path: Path;
  readonly start: number;
  readonly node: Node;
}

export interface Section {
  /** In a list of tables, it has the place too. */
  readonly path: Path;
  /** The top of the file has none. */
  readonly heading?: Span;
  readonly pairs: readonly Pair[];
}

type Place = readonly (string | number)[];
type Growing = Map<string | number, Growing | Value>;

/** The tables and lists of tables that these places come to. */
function assemble(places: Iterable<readonly [Place, Value?]>): Dict {
  const root: Growing = new Map();
  for (const [place, value] of places) {
    let holder = root;
    for (const [at, name] of place.entries()) {
      const next =
        at === place.length - 1 && value !== undefined ? value : (holder.get(name) ?? new Map());
      holder.set(name, next);
      if (next instanceof Map) holder = next;
    }
  }
  const grown = (part: Growing | Value): Value => {
    if (!(part instanceof Map)) return part;
    return part.has(0) ? [...part.values()].map(grown) : table(part);
  };
  const table = (part: Growing): Dict =>
    orderedRecord([...part].map(([name, each]) => [String(name), grown(each)]));
  return table(root);
}

const namesOf = ({ keys }: AST.TOMLKey): string[] =>
  keys.map((key) => (key.type === 'TOMLBare' ? key.name : key.value));

function scalarOf(node: AST.TOMLValue): Value {
  if (node.kind === 'integer') return integer(node.bigint);
  if (node.kind === 'float') return real(node.value);
  return 'datetime' in node ? literal(node.datetime.toUpperCase().replace(' ', 'T')) : node.value;
}

function nodeOf(text: string, content: AST.TOMLContentNode, depth: number): Node {
  const [start, end] = content.range;
  refuseDepth(text, start, depth);
  if (content.type === 'TOMLValue') return { start, end, value: scalarOf(content) };
  if (content.type === 'TOMLArray') {
    const nodes = content.elements.map((item) => nodeOf(text, item, depth + 1));
    const entries = nodes.map((node, at) => ({ name: String(at), start: node.start, node }));
    return { start, end, entries, value: nodes.map(({ value }) => value) };
  }
  const pairs = content.body.map((pair) => pairOf(text, pair, [], depth));
  const entries = pairs.map((pair) => ({ ...pair, name: pair.path[0] ?? '' }));
  return {
    start,
    end,
    value: assemble(pairs.map(({ path, node }) => [path, node.value])),
    entries: pairs.every(({ path }) => path.length === 1) ? entries : undefined,
  };
}

function pairOf(
  text: string,
  { key, value, range }: AST.TOMLKeyValue,
  above: Path,
  depth: number,
): Pair {
  const path = [...above, ...namesOf(key)];
  return { path, start: range[0], node: nodeOf(text, value, depth + path.length) };
}

function bodyOf(text: string): AST.TOMLTopLevelTable['body'] {
  try {
    return parseTOML(text, { tomlVersion: '1.1' }).body[0].body;
  } catch (error) {
    if (error instanceof RangeError)
      throw new Malformed(TOO_DEEP, lineAt(text, text.search(/[[{]{3}/)));
    if (!(error instanceof ParseError)) throw error;
    throw new Malformed(
      `it is not TOML (${error.message.toLowerCase()})`,
      lineAt(text, error.index),
    );
  }
}

export function readToml(text: string): { value: Dict; sections: Section[] } {
  const body = bodyOf(text);
  const top = body.flatMap((each) =>
    each.type === 'TOMLKeyValue' ? pairOf(text, each, [], 0) : [],
  );
  const sections: Section[] = [{ path: [], pairs: top }];
  const places: [Place, Value?][] = top.map(({ path, node }) => [path, node.value]);
  for (const table of body.filter((each) => each.type === 'TOMLTable')) {
    const { resolvedKey: place, key, kind, range } = table;
    const path = place.map(String);
    refuseDepth(text, range[0], path.length);
    const pairs = table.body.map((pair) => pairOf(text, pair, path, 0));
    const end = text.indexOf(']', key.range[1]) + (kind === 'array' ? 2 : 1);
    sections.push({ path, pairs, heading: { start: range[0], end } });
    places.push([place]);
    for (const pair of pairs)
      places.push([[...place, ...pair.path.slice(path.length)], pair.node.value]);
  }
  return { value: assemble(places), sections };
}
