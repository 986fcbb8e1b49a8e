import {
  apiValue,
  apiValueArgument,
  apiValueName,
  type Condition,
  isDict,
  isList,
  JOINED,
  TESTED,
  type Value,
} from '@niwa/model';
import { renderTruth } from './conditions.ts';
import { ESCAPES, quote } from './quote.ts';
import { argumentsOf, type Node, partsOf } from './syntax.ts';

const KEYWORDS = new Set(
  'and break continue do else elseif end false for function if in local nil not or repeat return then true until while'.split(
    ' ',
  ),
);
const WIDEST_LINE = 100;

export interface Style {
  /** The name under which the file holds niwa's API. */
  readonly api: string;
  /** Of the line that the text starts on. */
  readonly indent: string;
}

/** Lines stay lines, if a long string can hold them exactly: it drops a CR and a first newline. */
export function longString(text: string): string | undefined {
  if (!text.includes('\n') || /[^\P{Cc}\n\t]/u.test(text)) return undefined;
  let level = '';
  while (`${text}]`.includes(`]${level}]`)) level += '=';
  return `[${level}[\n${text}]${level}]`;
}

function renderKey(name: string): string {
  return /^[A-Za-z_]\w*$/.test(name) && !KEYWORDS.has(name) ? name : `[${quote(name)}]`;
}

/** On one line if it fits after `lead` columns, and otherwise an entry to a line. */
export function renderTable(entries: (style: Style) => string[], style: Style, lead = 0): string {
  const inner = { ...style, indent: style.indent + (style.indent.startsWith('\t') ? '\t' : '  ') };
  const parts = entries(inner);
  const line = parts.length === 0 ? '{}' : `{ ${parts.join(', ')} }`;
  if (!line.includes('\n') && style.indent.length + lead + line.length < WIDEST_LINE) return line;
  return `{\n${parts.map((part) => `${inner.indent}${part},\n`).join('')}${style.indent}}`;
}

export function renderField(name: string, value: Value, style: Style): string {
  const key = `${renderKey(name)} = `;
  return key + render(value, style, key.length);
}

function renderApiValue(name: string, argument: Value | undefined, style: Style): string {
  if (argument === undefined) return `${style.api}.${name}`;
  if (name === TESTED) return renderTruth(argument as Condition, style.api);
  if (name === JOINED && isList(argument))
    return argument.map((part) => render(part, style)).join(' .. ');
  const text = render(argument, style);
  return `${style.api}.${name}${text.startsWith('{') ? ` ${text}` : `(${text})`}`;
}

export function render(value: Value, style: Style, lead = 0): string {
  const name = apiValueName(value);
  if (name !== undefined) return renderApiValue(name, apiValueArgument(value), style);
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'boolean' || typeof value === 'number') return String(value);
  if (isList(value))
    return renderTable((inner) => value.map((item) => render(item, inner)), style, lead);
  if (!isDict(value)) throw new TypeError('Luau has no literal for this value');
  const fields = (inner: Style): string[] =>
    Object.entries(value).map(([name, item]) => renderField(name, item, inner));
  return renderTable(fields, style, lead);
}

function readString(source: string): string {
  const [, level, body] = /^\[(=*)\[(?:\r?\n)?(.*)\]\1\]$/s.exec(source) ?? [];
  if (level !== undefined) return body?.replaceAll('\r\n', '\n') ?? '';
  // Escapes name bytes, so the text is unescaped as bytes and only then read as UTF-8.
  const asBytes = (text: string): string => Buffer.from(text).toString('latin1');
  const bytes = asBytes(source.slice(1, -1)).replace(
    /\\(?:(\d{1,3})|x([\da-f]{2})|u\{([\da-f]+)\}|(z[ \t\r\n]*)|\r?(.))/gis,
    (_, decimal, hex, point, skip, other) => {
      if (point) return asBytes(String.fromCodePoint(Number.parseInt(point, 16)));
      if (decimal || hex) return String.fromCharCode(Number(decimal ?? `0x${hex}`));
      return skip ? '' : (ESCAPES[other] ?? other);
    },
  );
  return Buffer.from(bytes, 'latin1').toString();
}

/** A field's name: `undefined` for an item of a list, and `null` when it is computed. */
export function nameOf(field: Node): string | null | undefined {
  const name = field.childForFieldName('name');
  if (!name) return undefined;
  if (field.firstChild?.type !== '[') return name.text;
  const value = readLiteral(name);
  return typeof value === 'string' ? value : null;
}

export function valueNode(field: Node): Node {
  return field.childForFieldName('value') ?? field;
}

function readTable(table: Node): Value | undefined {
  const entries = partsOf(table).map(
    (field) => [nameOf(field), readLiteral(valueNode(field))] as const,
  );
  const values = entries.flatMap(([, value]) => (value === undefined ? [] : [value]));
  if (values.length < entries.length) return undefined;
  if (entries.every(([name]) => name === undefined)) return values;
  return entries.every(([name]) => typeof name === 'string')
    ? Object.fromEntries(entries)
    : undefined;
}

function readTypedValue(call: Node): Value | undefined {
  const name = /^\w+\.(plist\.\w+|literal)$/.exec(call.childForFieldName('name')?.text ?? '')?.[1];
  const node = name && argumentsOf(call)[0];
  const argument = node ? readLiteral(node) : undefined;
  return name && argument !== undefined ? apiValue(name, argument) : undefined;
}

/** The value that a node spells out. Nothing, when it is computed. */
export function readLiteral(node: Node): Value | undefined {
  if (node.hasError) return undefined;
  switch (node.type) {
    case 'true':
    case 'false':
      return node.type === 'true';
    case 'number':
    case 'unary_expression': {
      const [, sign, digits] = /^(-?)\s*(\.?\d[\w.+-]*)$/.exec(node.text) ?? [];
      return digits === undefined
        ? undefined
        : Number(digits.replaceAll('_', '')) * (sign ? -1 : 1);
    }
    case 'string':
      return node.descendantsOfType('interpolation').length > 0 ? undefined : readString(node.text);
    case 'table_constructor':
      return readTable(node);
    case 'dot_index_expression': {
      const name = /^\w+\.(absent|null|empty_object)$/.exec(node.text)?.[1];
      return name === undefined ? name : apiValue(name);
    }
    case 'function_call':
      return readTypedValue(node);
    default:
      return undefined;
  }
}
