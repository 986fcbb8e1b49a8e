import { integer, real, Uid, type Value } from '@niwa/model';
import { checkDepth, checkedDate, PlistError } from './error.ts';

export const BINARY_MAGIC = 'bplist00';
const TRAILER_BYTES = 32;
const SECONDS_FROM_1970_TO_2001 = 978_307_200;

class BinaryReader {
  readonly #bytes: Buffer;
  readonly #offsetWidth: number;
  readonly #referenceWidth: number;
  readonly #count: number;
  readonly #table: number;
  readonly #scalars = new Map<number, Value>();
  /**
   * Containers may be shared, so a small file can stand for an enormous tree. An honest file pays
   * at least a byte for nearly every node, which makes a multiple of its size a safe allowance.
   */
  #allowance: number;
  readonly root: number;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
    this.#allowance = 4 * bytes.length + 100_000;
    const trailer = bytes.length - TRAILER_BYTES;
    this.#offsetWidth = this.#unsigned(trailer + 6, 1);
    this.#referenceWidth = this.#unsigned(trailer + 7, 1);
    this.#count = this.#unsigned(trailer + 8, 8);
    this.root = this.#unsigned(trailer + 16, 8);
    this.#table = this.#unsigned(trailer + 24, 8);

    const widths = [this.#offsetWidth, this.#referenceWidth];
    const tableEnd = this.#table + this.#count * this.#offsetWidth;
    if (widths.some((width) => width < 1 || width > 8) || tableEnd > trailer) {
      throw new PlistError('it is cut short or its index is damaged');
    }
  }

  object(index: number, depth: number): Value {
    if (index >= this.#count) throw new PlistError('it refers to an object that it does not hold');
    if (--this.#allowance < 0) throw new PlistError('it unfolds to far more than its own size');
    const known = this.#scalars.get(index);
    if (known !== undefined) return known;

    const at = this.#unsigned(this.#table + index * this.#offsetWidth, this.#offsetWidth);
    const marker = this.#unsigned(at, 1);
    if (marker >> 4 === 0xa || marker >> 4 === 0xd) return this.#container(at, marker, depth + 1);
    const scalar = this.#scalar(at, marker);
    this.#scalars.set(index, scalar);
    return scalar;
  }

  #container(at: number, marker: number, depth: number): Value {
    checkDepth(depth);
    const { start, length } = this.#extent(at, marker);
    const width = this.#referenceWidth;
    this.#slice(start, length * width);
    const child = (position: number): Value =>
      this.object(this.#unsigned(start + position * width, width), depth);

    if (marker >> 4 === 0xa) return Array.from({ length }, (_, position) => child(position));
    return Object.fromEntries(
      Array.from({ length }, (_, position) => {
        const key = child(position);
        if (typeof key !== 'string') throw new PlistError('it holds a key that is not a string');
        return [key, child(length + position)];
      }),
    );
  }

  #scalar(at: number, marker: number): Value {
    const low = marker & 0xf;
    if (marker === 0x08 || marker === 0x09) return marker === 0x09;
    if (marker === 0x22) return real(this.#slice(at + 1, 4).readFloatBE());
    if (marker === 0x23) return real(this.#slice(at + 1, 8).readDoubleBE());
    if (marker === 0x33) {
      const seconds = this.#slice(at + 1, 8).readDoubleBE() + SECONDS_FROM_1970_TO_2001;
      return checkedDate(Math.floor(seconds * 1000));
    }
    if (marker >> 4 === 0x1 && low <= 4) {
      const width = 2 ** low;
      const raw = BigInt(`0x${this.#slice(at + 1, width).toString('hex')}`);
      return integer(width < 8 ? raw : BigInt.asIntN(width * 8, raw));
    }
    if (marker >> 4 === 0x8) return new Uid(this.#unsigned(at + 1, low + 1));

    const { start, length } = this.#extent(at, marker);
    if (marker >> 4 === 0x4) return new Uint8Array(this.#slice(start, length));
    if (marker >> 4 === 0x5) return this.#slice(start, length).toString('latin1');
    if (marker >> 4 === 0x6) {
      return Buffer.from(this.#slice(start, length * 2))
        .swap16()
        .toString('utf16le');
    }
    throw new PlistError(`it holds an object of the unknown type 0x${marker.toString(16)}`);
  }

  /** A length of 15 or more follows the marker as an integer object of its own. */
  #extent(at: number, marker: number): { start: number; length: number } {
    if ((marker & 0xf) < 0xf) return { start: at + 1, length: marker & 0xf };
    const width = 2 ** (this.#unsigned(at + 1, 1) & 0xf);
    return { start: at + 2 + width, length: this.#unsigned(at + 2, width) };
  }

  #unsigned(at: number, width: number): number {
    return this.#slice(at, width).reduce((sum, byte) => sum * 256 + byte, 0);
  }

  #slice(at: number, length: number): Buffer {
    if (at < 0 || at + length > this.#bytes.length) throw new PlistError('it is cut short');
    return this.#bytes.subarray(at, at + length);
  }
}

export function parseBinary(bytes: Buffer): Value {
  const reader = new BinaryReader(bytes);
  return reader.object(reader.root, 0);
}
