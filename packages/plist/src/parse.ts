import { LIMITS, megabytes, type Value } from '@niwa/model';
import { BINARY_MAGIC, parseBinary } from './binary.ts';
import { PlistError } from './error.ts';
import { parseXml } from './xml-reader.ts';

/** Lets a caller refuse a file before reading it. */
export function checkPlistSize(bytes: number): void {
  if (bytes > LIMITS.plistBytes) {
    throw new PlistError(`it is larger than ${megabytes(LIMITS.plistBytes)}, which is the limit`);
  }
}

/** Reads a binary or XML property list, keeping integers apart from reals. */
export function parsePlist(input: Uint8Array | string): Value {
  checkPlistSize(input.length);
  if (typeof input === 'string') return parseXml(input);
  const bytes = Buffer.from(input.buffer, input.byteOffset, input.length);
  return bytes.toString('latin1', 0, BINARY_MAGIC.length) === BINARY_MAGIC
    ? parseBinary(bytes)
    : parseXml(bytes.toString());
}
