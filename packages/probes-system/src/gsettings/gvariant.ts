// GVariant's text form, as far as Luau can say it: booleans, numbers, strings, arrays and tuples.
import { isList, LIMITS } from '@niwa/model';
import * as z from 'zod';

/** A tuple is a list too. Only its key's type tells the two apart. */
export type Spec = boolean | number | string | readonly Spec[];

export const spec: z.ZodType<Spec> = z.lazy(() =>
  z.union([z.boolean(), z.number(), z.string().regex(/^[^\0]*$/), z.array(spec)]),
);

const TOKEN = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|@[\w()]+|[\w.+-]+|\S/gs;
const ANNOTATION = /^(@[abdinqstux()]+|boolean|u?int(16|32|64)|double|string)$/;
const INTEGER = /^([+-]?(0|[1-9]\d*)|0x[\da-fA-F]+)$/;
const REAL = /^[+-]?(\d+\.\d*|\.\d+|\d+(?=e))(e[+-]?\d+)?$/;
const CLOSERS = new Map([
  ['[', ']'],
  ['(', ')'],
]);
const ESCAPE = /\\(u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|.)/gs;
const ESCAPED = 'abfnrtv';
const CONTROLS = '\x07\b\f\n\r\t\v';

function unquoted(token: string): string | undefined {
  const text = token.slice(1, -1).replace(ESCAPE, (_, code: string) => {
    if (code.length > 1) return String.fromCodePoint(Number.parseInt(code.slice(1), 16));
    if (code === '\n') return '';
    return /u/i.test(code) ? '\0' : (CONTROLS[ESCAPED.indexOf(code)] ?? code);
  });
  // No string holds a NUL, so one also stands for a code that is no character's.
  return text.includes('\0') ? undefined : text;
}

function scalarOf(token: string): Spec | undefined {
  if (token === 'true' || token === 'false') return token === 'true';
  if (/^['"]./s.test(token)) return unquoted(token);
  const number = Number(token);
  const isExact = INTEGER.test(token)
    ? Number.isSafeInteger(number)
    : REAL.test(token) && Number.isFinite(number);
  return isExact ? number : undefined;
}

/** Nothing, if it is no value, or one that Luau cannot say. */
export function parseVariant(text: string): Spec | undefined {
  const tokens = (text.match(TOKEN) ?? []).filter((token) => !ANNOTATION.test(token)).reverse();
  const next = (depth: number): Spec | undefined => {
    const token = tokens.pop() ?? '';
    const closer = CLOSERS.get(token);
    if (!closer || depth > LIMITS.nesting) return scalarOf(token);
    const items: Spec[] = [];
    while (tokens.at(-1) !== closer) {
      const item = next(depth + 1);
      if (item === undefined || (tokens.at(-1) !== closer && tokens.pop() !== ','))
        return undefined;
      items.push(item);
    }
    tokens.pop();
    return items;
  };
  const value = next(0);
  return tokens.length === 0 ? value : undefined;
}

/** The types in a row of them: `sa(ii)` is `s` and `a(ii)`. */
function typesIn(row: string): string[] {
  const types = [''];
  let depth = 0;
  for (const letter of row) {
    depth += Number(letter === '(') - Number(letter === ')');
    types[types.length - 1] += letter;
    if (depth === 0 && letter !== 'a') types.push('');
  }
  return types.slice(0, -1);
}

function itemsText(items: readonly Spec[], typeAt: (at: number) => string): string | undefined {
  const texts = items.map((item, at) => formatVariant(item, typeAt(at)));
  return texts.includes(undefined) ? undefined : texts.join(', ');
}

/** Nothing, if the value is not of that type. */
export function formatVariant(value: Spec, type: string): string | undefined {
  if (typeof value === 'boolean') return type === 'b' ? String(value) : undefined;
  if (typeof value === 'string')
    return type === 's' ? `'${value.replace(/['\\]/g, '\\$&')}'` : undefined;
  if (!isList(value)) {
    const fits = type === 'd' || (/^[inqtux]$/.test(type) && Number.isSafeInteger(value));
    return fits ? String(value) : undefined;
  }
  if (type.startsWith('a') && type !== 'ay') {
    const text = itemsText(value, () => type.slice(1));
    return text === undefined ? undefined : `[${text}]`;
  }
  const types = type.startsWith('(') ? typesIn(type.slice(1, -1)) : undefined;
  const text = types?.length === value.length && itemsText(value, (at) => types[at] ?? '');
  return text ? `(${text}${value.length === 1 ? ',' : ''})` : undefined;
}
