// A YAML text as nodes, with where each stands.
import { integer, isList, orderedRecord, real, type Value } from '@niwa/model';
import * as yaml from 'yaml';
import type { Path } from '../shared/address.ts';
import { Malformed } from '../shared/sharing.ts';
import { needsBareMark } from './bare-names.ts';
import type { Entry, Node } from './braces.ts';
import type { Duplicate } from './format.ts';
import { before, lineAt, past, refuseDepth } from './splices.ts';
import { isTable, literal, NULL } from './values.ts';

/** A few aliases of aliases can stand for more values than any machine could compare. */
const MOST_ALIASED_VALUES = 1_000_000;

export interface YamlNode extends Node {
  /** Those of a map or a list that is laid out by indentation. */
  readonly lines?: readonly Line[];
  readonly entries?: readonly Line[];
  /** How many values it stands for. */
  readonly size: number;
}

export interface Line extends Entry {
  /** Just past its colon or its dash. */
  readonly lead: number;
  readonly node: YamlNode;
  /** It is `<<`, whose value is one map or several that this one inherits from. */
  readonly merges?: boolean;
}

/** Plain scalars that YAML 1.1, which many programs still read, takes for a boolean, another number or a date. */
const AMBIGUOUS =
  /^(y|n|yes|no|on|off|[-+]?(0[0-7_]+|0b[01_]+|\d+_[\d_]*|\d+(:[0-5]?\d)+)|\d{4}-\d\d?-\d\d?([t ]+\d[\d:.z+-]*)?)$/i;

/** What only the file's own reader can understand stays as it is written. */
function scalarOf({ value, source = '', type, tag }: yaml.Scalar): Value {
  const isBare = type === 'PLAIN' && /^[\w./~:+-]+$/.test(source);
  if (tag?.startsWith('!')) return literal(`${tag} ${isBare ? source : JSON.stringify(source)}`);
  if (type === 'PLAIN' && !tag && AMBIGUOUS.test(source)) return literal(source);
  if (typeof value === 'bigint') return integer(value);
  if (typeof value === 'number') return real(value);
  if (value === null) return NULL;
  return typeof value === 'boolean' ? value : String(value);
}

/** A map's own keys outrank those that it inherits, and an earlier map's outrank a later one's. */
function mapOf(lines: readonly Line[]): Value {
  const values = new Map<string, Value>();
  for (const { name, node, merges } of lines) {
    if (!merges) values.set(name, node.value);
    else
      for (const [key, value] of [node.value].flat().flatMap((base) => Object.entries(base)))
        if (!values.has(key)) values.set(key, value);
  }
  return orderedRecord(values);
}

class Reader {
  readonly duplicates: Duplicate[] = [];
  readonly bareNames = new Set<string>();
  readonly #text: string;
  readonly #anchors = new Map<string, YamlNode>();
  #aliased = 0;

  constructor(text: string) {
    this.#text = text;
  }

  /** A value that is left out is a null, and stands at `lead`. */
  node(source: unknown, path: Path, lead: number): YamlNode {
    const missing = { start: lead, end: lead, value: NULL, size: 1 };
    if (!yaml.isNode(source) || !source.range) return missing;
    const [start, rawEnd] = source.range;
    refuseDepth(this.#text, start, path.length);
    const span = { start, end: before(this.#text, rawEnd) };
    if (yaml.isAlias(source)) return { ...span, ...this.#follow(source.source, start) };

    let node: YamlNode = missing;
    if (yaml.isCollection(source)) {
      const lines = yaml.isMap(source) ? this.#pairs(source, path) : this.#items(source, path);
      // Between braces, a map that inherits is only replaced whole.
      const entries = lines.some(({ merges }) => merges) ? undefined : lines;
      node = {
        ...span,
        ...(source.flow ? { entries } : { lines, end: lines.at(-1)?.node.end ?? start }),
        value: yaml.isMap(source) ? mapOf(lines) : lines.map(({ node }) => node.value),
        size: lines.reduce((sum, { node }) => sum + node.size, 1),
      };
    } else if (start < rawEnd) {
      const tagged = source.tag?.startsWith('!') ? this.#text.lastIndexOf(source.tag, start) : -1;
      node = { ...span, start: tagged < 0 ? start : tagged, value: scalarOf(source), size: 1 };
    }
    if (source.anchor) this.#anchors.set(source.anchor, node);
    return node;
  }

  #follow(anchor: string, at: number): Pick<YamlNode, 'value' | 'size'> {
    const { value, size = 0 } = this.#anchors.get(anchor) ?? {};
    this.#aliased += size;
    if (value !== undefined && this.#aliased <= MOST_ALIASED_VALUES) return { value, size };
    const why =
      value === undefined ? 'an alias has no anchor before it' : 'its aliases stand for too much';
    throw new Malformed(why, lineAt(this.#text, at));
  }

  #pairs({ items }: yaml.YAMLMap, path: Path): Line[] {
    const names = new Set<string>();
    return items.map(({ key, value }) => {
      const { start, end } = this.node(key, path, 0);
      const name = yaml.isScalar(key) ? String(key.source) : this.#text.slice(start, end);
      if (names.has(name)) this.duplicates.push({ path: [...path, name], at: start });
      names.add(name);
      if (needsBareMark(this.#text.slice(start, end))) this.bareNames.add(name);
      const lead = past(this.#text, end, /\s*:/y);
      const node = this.node(value, [...path, name], lead);
      const merges = this.#text.slice(start, end) === '<<';
      if (merges && !(isList(node.value) ? node.value : [node.value]).every(isTable))
        throw new Malformed('`<<` is not given a map', lineAt(this.#text, start));
      return { name, start, lead, node, merges };
    });
  }

  #items({ items, flow, srcToken }: yaml.YAMLSeq, path: Path): Line[] {
    const dashes =
      srcToken?.type === 'block-seq'
        ? srcToken.items.flatMap(({ start }) => start.filter(({ type }) => type === 'seq-item-ind'))
        : [];
    return items.map((item, at) => {
      const dash = dashes[at]?.offset ?? 0;
      const node = this.node(item, [...path, String(at)], dash + 1);
      return { name: String(at), start: flow ? node.start : dash, lead: dash + 1, node };
    });
  }
}

export interface YamlTree {
  readonly root: YamlNode;
  readonly duplicates: readonly Duplicate[];
  readonly bareNames: ReadonlySet<string>;
}

export function readYaml(text: string): YamlTree {
  const { contents, errors } = yaml.parseDocument(text, {
    intAsBigInt: true,
    keepSourceTokens: true,
    prettyErrors: false,
    resolveKnownTags: false,
    uniqueKeys: false,
  });
  const [error] = errors;
  // The parser's own message may quote the text.
  const why =
    error?.code === 'MULTIPLE_DOCS'
      ? 'a second document starts'
      : `it is not YAML (${error?.code.toLowerCase().replaceAll('_', ' ')})`;
  if (error) throw new Malformed(why, lineAt(text, error.pos[0]));
  const reader = new Reader(text);
  return {
    root: reader.node(contents, [], 0),
    duplicates: reader.duplicates,
    bareNames: reader.bareNames,
  };
}
