// To a YAML reader, `80` or `on` may be another name than `"80"` or `"on"`. A line's names are text and
// are written in quotes, so one that is to stay bare has YAML's colon after it: `["80:"]`.
import { isList, orderedRecord, type Value } from '@niwa/model';
import { isTable } from './values.ts';

const NOT_TEXT =
  /^(y|n|yes|no|on|off|true|false|null|[-+]?\d[\d_]*(\.\d*)?|0x[\da-f]+|\d{4}-\d\d-\d\d)$/i;

/** Whether some reader takes this name, when bare, for a boolean, a number, a date or null. */
export const needsBareMark = (name: string): boolean => NOT_TEXT.test(name);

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
