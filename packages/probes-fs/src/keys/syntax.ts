// How each format writes a value. None of this needs a parser.
import { isList, NiwaError, Real, type Value } from '@niwa/model';
import { isEmpty, isNull, isTable, literalIn } from './values.ts';

const WIDEST_LINE = 80;

export interface Syntax {
  /** What people call the format. */
  readonly title: string;
  /** A name, with what stands between it and its value. */
  label(name: string): string;
  string(text: string): string;
  /** Those that the format has. */
  readonly null?: string;
  readonly infinity?: string;
  readonly nan?: string;
}

/** JSON's escapes serve all three, with these added for what YAML and TOML may not hold bare. */
function quoted(text: string): string {
  return JSON.stringify(text).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export const JSON_SYNTAX: Syntax = {
  title: 'JSON',
  label: (name) => `${quoted(name)}: `,
  string: quoted,
  null: 'null',
};

export const tomlName = (name: string): string => (/^[\w-]+$/.test(name) ? name : quoted(name));

/** Whether TOML writes a value as a section, or as several. Those come after all of a table's other keys. */
export function needsHeading(value: Value): boolean {
  return isList(value)
    ? value.length > 0 && value.every(isTable)
    : isTable(value) && !isEmpty(value);
}

export const TOML_SYNTAX: Syntax = {
  title: 'TOML',
  label: (name) => `${tomlName(name)} = `,
  string: quoted,
  infinity: 'inf',
  nan: 'nan',
};

/** Many programs still read YAML 1.1, in which `no` is a boolean. */
function yamlString(text: string): string {
  const isPlain = /^([a-z/]|~\/)[\w ./@+-]*(?<! )$/i.test(text);
  return isPlain && !/^(y|n|yes|no|on|off|true|false|null)$/i.test(text) ? text : quoted(text);
}

export const YAML_SYNTAX: Syntax = {
  title: 'YAML',
  label: (name) => `${yamlString(name)}: `,
  string: yamlString,
  null: 'null',
  infinity: '.inf',
  nan: '.nan',
};

function lacks({ title }: Syntax, what: string): never {
  throw new NiwaError('config', { message: `${title} has no ${what}` });
}

function numberText(syntax: Syntax, number: number): string {
  if (Number.isNaN(number)) return syntax.nan ?? lacks(syntax, 'NaN');
  if (!Number.isFinite(number))
    return (number < 0 ? '-' : '') + (syntax.infinity ?? lacks(syntax, 'infinity'));
  // In full, it would be read back as an integer.
  return Math.abs(number) > Number.MAX_SAFE_INTEGER ? number.toExponential() : String(number);
}

/** A value on one line. Throws if the format cannot hold it. */
export function inline(syntax: Syntax, value: Value): string {
  if (typeof value === 'string') return syntax.string(value);
  if (typeof value === 'number') return numberText(syntax, value);
  if (value instanceof Real) return `${Object.is(value.value, -0) ? '-0' : value.value}.0`;
  if (isNull(value)) return syntax.null ?? lacks(syntax, 'null');
  if (isList(value)) return `[${value.map((item) => inline(syntax, item)).join(', ')}]`;
  if (!isTable(value)) return literalIn(value) ?? String(value);
  const entries = Object.entries(value).map(
    ([name, item]) => syntax.label(name) + inline(syntax, item),
  );
  return isEmpty(value) ? '{}' : `{ ${entries.join(', ')} }`;
}

/** A value on as many lines as it needs, of which all but the first start with `indent`. */
export function spread(syntax: Syntax, value: Value, indent: string, step: string): string {
  const line = inline(syntax, value);
  const isShortList =
    isList(value) && !value.some(isTable) && line.length < WIDEST_LINE - indent.length;
  if (isShortList || !(isList(value) || isTable(value)) || isEmpty(value)) return line;
  const inner = indent + step;
  const entries = Object.entries(value).map(
    ([name, item]) =>
      inner + (isList(value) ? '' : syntax.label(name)) + spread(syntax, item, inner, step),
  );
  return `${line.at(0)}\n${entries.join(',\n')}\n${indent}${line.at(-1)}`;
}
