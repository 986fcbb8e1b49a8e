// A YAML text as nodes, with where each stands.
import { isList, orderedRecord, type Value } from '@niwa/model';
import * as yaml from 'yaml';
import type { Path } from '../shared/address.ts';
import { Malformed } from '../shared/sharing.ts';
import { needsBareMark, syntaxWithBare } from './bare-names.ts';
import type { Entry, Node } from './braces.ts';
import type { Duplicate, Inexpressible } from './format.ts';
import { before, lineAt, past, refuseDepth, type Span } from './splices.ts';
import { inline } from './syntax.ts';
import { isTable, literal, NULL } from './values.ts';
import { scalarOf, tagOf, tagOffsets } from './yaml-scalars.ts';

/** A few aliases of aliases can stand for more values than any machine could compare. */
const MOST_ALIASED_VALUES = 1_000_000;

const ROOT_TAG = 'no line can say the tag on the whole file, so declare the file whole';
const ODD_NAME = 'no line can say a name that has a tag, or is an alias, a list or a map';

type Collection = yaml.YAMLMap | yaml.YAMLSeq;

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
  readonly inexpressible: Inexpressible[] = [];
  bareNames = new Set<string>();
  readonly #text: string;
  readonly #isLoneValue: boolean;
  readonly #tagOffsets: Iterator<number, undefined>;
  readonly #anchors = new Map<string, YamlNode>();
  #aliased = 0;

  constructor(text: string, isLoneValue: boolean) {
    this.#text = text;
    this.#isLoneValue = isLoneValue;
    this.#tagOffsets = tagOffsets(text);
  }

  /** A value that is left out is a null, and stands at `lead`. */
  node(source: unknown, path: Path, lead: number): YamlNode {
    const missing = { start: lead, end: lead, value: NULL, size: 1 };
    if (!yaml.isNode(source) || !source.range) return missing;
    const [start, rawEnd] = source.range;
    refuseDepth(this.#text, start, path.length);
    const span = { start, end: before(this.#text, rawEnd) };
    if (yaml.isAlias(source)) return { ...span, ...this.#follow(source.source, start) };

    const tagStart = source.tag === undefined ? undefined : this.#tagOffsets.next().value;
    let node: YamlNode = missing;
    if (yaml.isCollection(source)) {
      const tag = tagOf(source);
      const isWhole = tag !== undefined && (path.length > 0 || this.#isLoneValue);
      if (tag && !isWhole) this.inexpressible.push({ path, why: ROOT_TAG });
      node = isWhole
        ? { ...this.#tagged(tag, source, path, span), start: tagStart ?? start }
        : this.#collection(source, path, span);
    } else if (start < rawEnd || source.tag) {
      node = { ...span, start: tagStart ?? start, value: scalarOf(source), size: 1 };
    }
    if (source.anchor) this.#anchors.set(source.anchor, node);
    return node;
  }

  #collection(source: Collection, path: Path, span: Span): YamlNode {
    const lines = yaml.isMap(source) ? this.#pairs(source, path) : this.#items(source, path);
    // Between braces, a map that inherits is only replaced whole.
    const entries = lines.some(({ merges }) => merges) ? undefined : lines;
    return {
      ...span,
      ...(source.flow ? { entries } : { lines, end: lines.at(-1)?.node.end ?? span.start }),
      value: yaml.isMap(source) ? mapOf(lines) : lines.map(({ node }) => node.value),
      size: lines.reduce((sum, { node }) => sum + node.size, 1),
    };
  }

  /** A tag may give a map or a list any meaning, so the two are one literal, which is replaced whole. */
  #tagged(tag: string, source: Collection, path: Path, span: Span): YamlNode {
    const [outer, inner] = [this.bareNames, new Set<string>()];
    this.bareNames = inner;
    const { start, end, value, size } = this.#collection(source, path, span);
    this.bareNames = outer;
    const syntax = syntaxWithBare((name) => inner.has(name));
    return { start, end, size, value: literal(`${tag} ${inline(syntax, value)}`) };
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
      if (!yaml.isScalar(key) || tagOf(key))
        this.inexpressible.push({ path: [...path, name], why: ODD_NAME });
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
  readonly inexpressible: readonly Inexpressible[];
}

/** A file's top map has keys even if it has a tag. That of a lone value is a literal, as any other. */
export function readYaml(text: string, { isLoneValue = false } = {}): YamlTree {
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
  const reader = new Reader(text, isLoneValue);
  return {
    root: reader.node(contents, [], 0),
    duplicates: reader.duplicates,
    bareNames: reader.bareNames,
    inexpressible: reader.inexpressible,
  };
}
