import { field, integer, real, Uid, type Value } from '@niwa/model';
import { checkDepth, checkedDate, PlistError } from './error.ts';

// Apple writes control characters raw and keeps CR, so a conforming XML parser would refuse or
// alter real preferences. The format is small enough to read directly.

const TAG = /<(\/?)([A-Za-z]+)(?:\s[^<>]*?)?(\/?)>/y;
const SPACE = /\s*/y;
const IGNORED = [
  ['<!--', '-->'],
  ['<?', '?>'],
  ['<!DOCTYPE', '>'],
] as const;
const ENTITIES: Readonly<Record<string, string>> = {
  '&amp;': '&',
  '&lt;': '<',
  '&gt;': '>',
  '&quot;': '"',
  '&apos;': "'",
};

interface Tag {
  readonly name: string;
  readonly closes: boolean;
  readonly empty: boolean;
}

function decodeEntity(entity: string): string {
  const [, hex, decimal] = /^&#(?:x([\da-f]+)|(\d+));$/i.exec(entity) ?? [];
  const point = hex ? Number.parseInt(hex, 16) : Number(decimal);
  const text = point <= 0x10ffff ? String.fromCodePoint(point) : ENTITIES[entity];
  if (text === undefined) throw new PlistError(`it holds the unknown entity ${entity}`);
  return text;
}

function parseInteger(text: string): Value {
  const [, sign, digits] = /^([+-]?)(0x[\da-f]{1,32}|\d{1,39})$/i.exec(text) ?? [];
  if (!digits) throw new PlistError('it holds an integer that is not one');
  return integer(sign === '-' ? -BigInt(digits) : BigInt(digits));
}

function parseReal(text: string): Value {
  if (/^nan$/i.test(text)) return Number.NaN;
  const number = Number(text.replace(/inf(inity)?$/i, 'Infinity'));
  if (text === '' || Number.isNaN(number)) throw new PlistError('it holds a real that is not one');
  return real(number);
}

class XmlReader {
  readonly #text: string;
  #at = 0;

  constructor(text: string) {
    this.#text = text;
  }

  document(): Value {
    const first = this.#tag();
    const wrapped = first.name === 'plist' && !first.closes;
    const value = this.#value(wrapped ? this.#tag() : first, 0);
    if (wrapped) this.#close('plist');
    this.#skip();
    if (this.#at < this.#text.length) throw new PlistError('it goes on after its end');
    return value;
  }

  #value(tag: Tag, depth: number): Value {
    switch (tag.closes ? '' : tag.name) {
      case 'array':
        return this.#children(tag, depth, (child) => this.#value(child, depth + 1));
      case 'dict':
        return this.#dict(tag, depth);
      case 'true':
      case 'false':
        if (!tag.empty) this.#close(tag.name);
        return tag.name === 'true';
      case 'string':
        return this.#content(tag);
      case 'integer':
        return parseInteger(this.#content(tag).trim());
      case 'real':
        return parseReal(this.#content(tag).trim());
      case 'date':
        return checkedDate(Date.parse(this.#content(tag).trim()));
      case 'data':
        return new Uint8Array(Buffer.from(this.#content(tag), 'base64'));
      default:
        throw new PlistError(`it has <${tag.closes ? '/' : ''}${tag.name}> where a value belongs`);
    }
  }

  #dict(tag: Tag, depth: number): Value {
    const entries = this.#children(tag, depth, (key): [string, Value] => {
      if (key.name !== 'key' || key.closes) throw new PlistError('it has a value with no key');
      return [this.#content(key), this.#value(this.#tag(), depth + 1)];
    });
    const dict = Object.fromEntries(entries);
    const uid = field(dict, 'CF$UID');
    return entries.length === 1 && typeof uid === 'number' ? new Uid(uid) : dict;
  }

  #children<T>(parent: Tag, depth: number, read: (tag: Tag) => T): T[] {
    checkDepth(depth + 1);
    const children: T[] = [];
    while (!parent.empty) {
      const tag = this.#tag();
      if (tag.closes && tag.name === parent.name) break;
      children.push(read(tag));
    }
    return children;
  }

  #content(tag: Tag): string {
    if (tag.empty) return '';
    let content = '';
    for (;;) {
      content += this.#until('<').replace(/&[#\w]*;?/g, decodeEntity);
      if (!this.#text.startsWith('![CDATA[', this.#at)) break;
      this.#at += '![CDATA['.length;
      content += this.#until(']]>');
    }
    this.#at -= '<'.length;
    this.#close(tag.name);
    return content;
  }

  #close(name: string): void {
    const tag = this.#tag();
    if (!tag.closes || tag.name !== name) throw new PlistError(`its <${name}> is never closed`);
  }

  #tag(): Tag {
    this.#skip();
    TAG.lastIndex = this.#at;
    const [, slash, name, empty] = TAG.exec(this.#text) ?? [];
    if (!name) throw new PlistError('it is cut short or is not a property list');
    this.#at = TAG.lastIndex;
    return { name, closes: slash === '/', empty: empty === '/' };
  }

  #skip(): void {
    for (;;) {
      SPACE.lastIndex = this.#at;
      SPACE.test(this.#text);
      this.#at = SPACE.lastIndex;
      if (!'!?'.includes(this.#text.charAt(this.#at + 1))) return;
      const ignored = IGNORED.find(([start]) => this.#text.startsWith(start, this.#at));
      if (!ignored) return;
      this.#until(ignored[1]);
    }
  }

  /** The text up to `end`, which is then passed. */
  #until(end: string): string {
    const index = this.#text.indexOf(end, this.#at);
    if (index < 0) throw new PlistError('it is cut short');
    const text = this.#text.slice(this.#at, index);
    this.#at = index + end.length;
    return text;
  }
}

export function parseXml(text: string): Value {
  return new XmlReader(text).document();
}
