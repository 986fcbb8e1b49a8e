// To a YAML reader, `80` or `on` may be another name than `"80"` or `"on"`. A line's names are text and
// are written in quotes, so one that is to stay bare has YAML's colon after it: `["80:"]`.
import { isList, orderedRecord, type Value } from '@niwa/model';
import { type Syntax, YAML_SYNTAX } from './syntax.ts';
import { isTable } from './values.ts';

/** What YAML 1.1, which many programs still read, takes for a boolean, a number or a date, and Ruby for a symbol. */
const AMBIGUOUS = [
  /^(y|n|yes|no|on|off)$/i,
  /^[-+]?(0[0-7_]+|0b[01_]+|0x[\da-f_]+)$/i,
  /^[-+]?(?=[\d.]*_)\d[\d_]*(\.[\d_]*(e[-+]\d+)?)?$/i,
  /^[-+]?\d+(:[0-5]?\d)+(\.\d*)?$/,
  /^\d{4}-\d\d?-\d\d?([t ]+\d[\d:.z+ -]*)?$/i,
  /^:[a-z_]\w*$/i,
];

/** Whether readers disagree on what this means when it is written without quotes. */
export const isAmbiguous = (text: string): boolean => AMBIGUOUS.some((each) => each.test(text));

const NOT_TEXT =
  /^(true|false|null|~|[-+]?\.(inf|nan)|0o[0-7]+|[-+]?(\d[\d_]*\.?\d*|\.\d+)(e[-+]?\d+)?)$/i;

/** Whether some reader takes this name, when bare, for anything but text. */
export const needsBareMark = (name: string): boolean => NOT_TEXT.test(name) || isAmbiguous(name);

/** YAML's syntax, with these names written without quotes. */
export const syntaxWithBare = (isBare: (name: string) => boolean): Syntax => ({
  ...YAML_SYNTAX,
  label: (name) => (isBare(name) ? `${name}: ` : YAML_SYNTAX.label(name)),
});

export const markedBare = (name: string, bare: ReadonlySet<string> | undefined): string =>
  bare?.has(name) ? `${name}:` : name;

/** A name without its mark. If it had one, it is added to `bare`. */
export function unmarkedBare(said: string, bare: Set<string>): string {
  const name = said.slice(0, -1);
  if (!said.endsWith(':') || !needsBareMark(name)) return said;
  bare.add(name);
  return name;
}

/** The same value, with every name in its tables converted. */
export function mapNames(value: Value, convert: (name: string) => string): Value {
  if (isList(value)) return value.map((item) => mapNames(item, convert));
  if (!isTable(value)) return value;
  return orderedRecord(
    Object.entries(value).map(([name, item]) => [convert(name), mapNames(item, convert)]),
  );
}
