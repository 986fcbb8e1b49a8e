import type { Value } from '@niwa/model';
import { checkDepth, PlistError } from './error.ts';

// The format from NeXTSTEP, which `defaults` still takes as an argument. It has no numbers.

const TOKEN =
  /\/\/[^\n]*|\/\*.*?(?:\*\/|$)|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|<[\da-f\s]*>|[\w$/:.\0-]+|\S/gis;
const ESCAPES: Readonly<Record<string, string>> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

export function unescapeOldStyle(text: string): string {
  return text.replace(/\\(?:U([\da-fA-F]{1,4})|([0-7]{1,3})|(.))/gs, (_, unit, octal, letter) =>
    letter
      ? (ESCAPES[letter] ?? letter)
      : String.fromCharCode(unit ? Number.parseInt(unit, 16) : Number.parseInt(octal, 8)),
  );
}

export function parseOldStyle(text: string): Value {
  const tokens = (text.match(TOKEN) ?? []).filter((token) => !/^\/[/*]/.test(token));
  let at = 0;
  const fault = (): never => {
    throw new PlistError('it is not a property list');
  };
  const take = (token: string | undefined): boolean => tokens[at] === token && ++at > 0;

  const until = <T>(closer: string, separator: string, read: () => T): T[] => {
    const items: T[] = [];
    while (!take(closer)) {
      items.push(read());
      if (!take(separator) && tokens[at] !== closer) fault();
    }
    return items;
  };
  const value = (depth: number): Value => {
    checkDepth(depth);
    if (take('(')) return until(')', ',', () => value(depth + 1));
    if (take('{')) return Object.fromEntries(until('}', ';', () => entry(depth + 1)));
    const token = tokens[at++] ?? '';
    if (/^(["']).*\1$/s.test(token)) return unescapeOldStyle(token.slice(1, -1));
    if (/^<.*>$/s.test(token)) return new Uint8Array(Buffer.from(token.replace(/\W/g, ''), 'hex'));
    return /^[\w$/:.\0-]/.test(token) ? token : fault();
  };
  const entry = (depth: number): [string, Value] => {
    const key = value(depth);
    return typeof key === 'string' && take('=') ? [key, value(depth)] : fault();
  };

  const whole = value(0);
  return take(undefined) ? whole : fault();
}
