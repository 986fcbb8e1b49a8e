import { isDict, tag, type Value } from '@niwa/model';

// `JSON.parse` rounds integers past 2^53 and `JSON.stringify` puts keys that look like numbers
// first. The journal can bear neither.

const LONG_INTEGER = /(?<=[{,]\s*"Int"\s*:\s*)-?\d{16,}(?=\s*\})/g;
const HAS_LONG_INTEGER = /"Int"\s*:\s*-?\d{16}/;
/** The objects whose keys are data, which are sorted. A record's fields keep their order. */
const SORTED = new Set(['Map', 'acknowledged']);
const CHUNK_LENGTH = 32 * 1024;

export function parseJson(text: string): unknown {
  if (!HAS_LONG_INTEGER.test(text)) return JSON.parse(text);
  return JSON.parse(text.replace(LONG_INTEGER, '"$&"'), (key, value: unknown) =>
    key === 'Int' && typeof value === 'string' ? BigInt(value) : value,
  );
}

/** Outside these, the order of UTF-16 is that of UTF-8. */
const SURROGATE = /[\ud800-\udfff]/;

export function sortedByBytes(keys: Iterable<string>): string[] {
  const sorted = [...keys].sort();
  return sorted.some((key) => SURROGATE.test(key))
    ? sorted.sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)))
    : sorted;
}

function formatScalar(value: unknown, name: string): string {
  if (name === 'Float' && Number.isInteger(value)) {
    return (Object.is(value, -0) ? '-0' : String(value)).replace(/^-?\d+$/, '$&.0');
  }
  return typeof value === 'bigint' ? String(value) : JSON.stringify(value);
}

/**
 * `line` starts each line at this depth, and is empty for JSON on one line. A function stands for
 * what it returns, so that a large document need not be in memory all at once.
 */
function write(given: unknown, line: string, name: string, emit: (text: string) => void): void {
  const value = typeof given === 'function' ? given() : given;
  const inner = line && `${line}  `;
  let comma = '';
  if (Array.isArray(value)) {
    emit('[');
    for (const item of value) {
      emit(comma + inner);
      write(item, inner, '', emit);
      comma = ',';
    }
    emit(`${comma && line}]`);
  } else if (isDict(value)) {
    emit('{');
    for (const key of SORTED.has(name) ? sortedByBytes(Object.keys(value)) : Object.keys(value)) {
      if (value[key] === undefined) continue;
      emit(`${comma}${inner}${JSON.stringify(key)}:${line && ' '}`);
      write(value[key], inner, key, emit);
      comma = ',';
    }
    emit(`${comma && line}}`);
  } else {
    emit(formatScalar(value, name));
  }
}

/** On one line. */
export function formatJson(value: unknown): string {
  const parts: string[] = [];
  write(value, '', '', (text) => parts.push(text));
  return parts.join('');
}

/** With two-space indentation, in UTF-8. */
export function formatDocument(value: unknown): Buffer {
  const chunks: Buffer[] = [];
  let pending = '';
  write(value, '\n', '', (text) => {
    pending += text;
    if (pending.length < CHUNK_LENGTH) return;
    chunks.push(Buffer.from(pending));
    pending = '';
  });
  return Buffer.concat([...chunks, Buffer.from(pending)]);
}

/** A value with its types, on one line. */
export function formatValue(value: Value): string {
  return formatJson(tag(value));
}
