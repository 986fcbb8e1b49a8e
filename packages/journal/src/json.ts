import { isDict, tag, type Value } from '@niwa/model';

// `JSON.parse` rounds integers past 2^53 and `JSON.stringify` puts keys that look like numbers
// first. The journal can bear neither.

const LONG_INTEGER = /(?<=[{,]\s*"Int"\s*:\s*)-?\d{16,}(?=\s*\})/g;
const HAS_LONG_INTEGER = /"Int"\s*:\s*-?\d{16}/;
/** The objects whose keys are data, which are sorted. A record's fields keep their order. */
const SORTED = new Set(['Map', 'acknowledged']);

export function parseJson(text: string): unknown {
  if (!HAS_LONG_INTEGER.test(text)) return JSON.parse(text);
  return JSON.parse(text.replace(LONG_INTEGER, '"$&"'), (key, value: unknown) =>
    key === 'Int' && typeof value === 'string' ? BigInt(value) : value,
  );
}

export function sortedByBytes(keys: Iterable<string>): string[] {
  return Array.from(keys, (key) => ({ key, bytes: Buffer.from(key) }))
    .sort((a, b) => Buffer.compare(a.bytes, b.bytes))
    .map(({ key }) => key);
}

/** With two-space indentation, or on one line when `indent` is `undefined`. */
export function formatJson(value: unknown, indent: string | undefined, name = ''): string {
  const inner = indent === undefined ? undefined : `${indent}  `;
  const enclose = (open: string, parts: string[], close: string): string =>
    inner === undefined || parts.length === 0
      ? `${open}${parts.join(',')}${close}`
      : `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${indent}${close}`;

  if (Array.isArray(value)) {
    const items = value.map((item) => formatJson(item, inner));
    return enclose('[', items, ']');
  }
  if (isDict(value)) {
    const keys = Object.keys(value).filter((key) => value[key] !== undefined);
    const colon = inner === undefined ? ':' : ': ';
    const fields = (SORTED.has(name) ? sortedByBytes(keys) : keys).map(
      (key) => JSON.stringify(key) + colon + formatJson(value[key], inner, key),
    );
    return enclose('{', fields, '}');
  }
  if (name === 'Float' && Number.isInteger(value)) {
    return (Object.is(value, -0) ? '-0' : String(value)).replace(/^-?\d+$/, '$&.0');
  }
  return typeof value === 'bigint' ? String(value) : JSON.stringify(value);
}

/** A value with its types, on one line. */
export function formatValue(value: Value): string {
  return formatJson(tag(value), undefined);
}
