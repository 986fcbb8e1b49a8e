// YAML's scalars and tags as values. What only the file's own reader can understand stays as it is written.
import { integer, real, type Value } from '@niwa/model';
import * as yaml from 'yaml';
import { isAmbiguous } from './bare-names.ts';
import { inline, YAML_SYNTAX } from './syntax.ts';
import { literal, NULL } from './values.ts';

const STANDARD = 'tag:yaml.org,2002:';

/** A node's tag, written so that it needs no `%TAG` directive. Nothing, if the value says as much. */
export function tagOf({ tag }: yaml.Node): string | undefined {
  if (tag === undefined || tag.startsWith('!')) return tag;
  if (!tag.startsWith(STANDARD)) return `!<${tag}>`;
  const name = tag.slice(STANDARD.length);
  return ['str', 'seq', 'map'].includes(name) ? undefined : `!!${name}`;
}

/** Where each tag of a text starts, from the top. The parser's nodes begin after theirs. */
export function* tagOffsets(text: string): Generator<number, undefined> {
  const { DOCUMENT, FLOW_END, SCALAR } = yaml.CST;
  const marks: readonly string[] = [DOCUMENT, FLOW_END, SCALAR];
  let [offset, previous] = [0, ''];
  for (const token of new yaml.Lexer().lex(text)) {
    if (previous !== SCALAR && token.startsWith('!')) yield offset;
    if (!marks.includes(token)) offset += token.length;
    previous = token;
  }
}

/** A reader that expects text gets a number's own spelling, so `3.10` is not `3.1`, nor `1e3` `1000.0`. */
function numberOf(number: number | bigint, source: string): Value {
  const value = typeof number === 'bigint' ? integer(number) : real(number);
  return inline(YAML_SYNTAX, value) === source ? value : literal(source);
}

export function scalarOf(scalar: yaml.Scalar): Value {
  const { value, source = '', type } = scalar;
  const tag = tagOf(scalar);
  const isBare = type === 'PLAIN' && /^[\w./~:+=-]+$/.test(source);
  if (tag) return literal(`${tag} ${isBare ? source : JSON.stringify(source)}`);
  if (type === 'PLAIN' && !scalar.tag && isAmbiguous(source)) return literal(source);
  if (typeof value === 'bigint' || typeof value === 'number') return numberOf(value, source);
  if (value === null) return NULL;
  return typeof value === 'boolean' ? value : String(value);
}
