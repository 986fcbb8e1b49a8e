import {
  type Call,
  defineCall,
  ITEMS,
  inLuau,
  isTable,
  refuse,
  type ScriptTable,
  type ScriptValue,
  toReply,
  toValue,
} from '@niwa/kind';
import {
  apiValue,
  apiValueArgument,
  apiValueName,
  isDict,
  isList,
  mapEntries,
  real,
  type Value,
} from '@niwa/model';
import * as z from 'zod';
import type { Spec } from './spec.ts';

// What Luau cannot spell travels through a script as a table that names the call which made it.

export const TYPED_TYPES = `-- A property list value that Luau has no literal for.
export type Typed = { ["$niwa"]: string }`;

const READERS: Readonly<Record<string, (argument: Value, name: string) => Value>> = {
  'plist.real': (number) => real(Number(number)),
  'plist.dict': (table, name) => (isDict(table) ? stored(table, name) : {}),
  'plist.data': (base64) => new Uint8Array(Buffer.from(String(base64), 'base64')),
  'plist.date': (time) => new Date(String(time)),
};

function isBase64(text: string): boolean {
  return z.base64().safeParse(text.replace(/\s/g, '')).success;
}

function typedCall(
  name: string,
  doc: string,
  parameters: Readonly<Record<string, z.ZodType<ScriptValue>>>,
): Call<Spec> {
  return defineCall({
    name,
    doc,
    parameters: () => parameters,
    returns: 'Typed',
    invoke: (_scope, only) => toReply(apiValue(name, toValue(Object.values(only)[0], name))),
  });
}

const entries = z.custom<ScriptTable>(
  (table) => isTable(table) && !table[ITEMS]?.length,
  'a table of name = value',
);

export const typedCalls: readonly Call<Spec>[] = [
  typedCall('plist.real', 'A real, even when it is whole.', { number: z.number() }),
  typedCall('plist.dict', 'A dictionary, even when it is empty.', {
    entries: inLuau('{ [string]: any }', entries),
  }),
  typedCall('plist.data', 'Bytes.', { base64: z.string().refine(isBase64, 'bytes in base64') }),
  typedCall('plist.date', 'A time, such as `"2030-01-31T09:00:00Z"`.', {
    rfc3339: z.iso.datetime({ offset: true, error: 'a time such as "2030-01-31T09:00:00Z"' }),
  }),
];

/** A script's value as a property list holds it. `name` is what a refusal calls it. */
export function stored(value: Value, name: string): Value {
  if (isList(value)) return value.map((item) => stored(item, name));
  if (!isDict(value)) return value;
  const call = apiValueName(value);
  if (call === undefined) return mapEntries(value, (item) => stored(item, name));
  const read = Object.hasOwn(READERS, call) ? READERS[call] : undefined;
  const typed = read?.(apiValueArgument(value) ?? '', name);
  if (typed !== undefined && !(typed instanceof Date && Number.isNaN(typed.getTime())))
    return typed;
  return refuse({
    message: `${name} holds a secret, a template or niwa.absent, where only plain values fit`,
    mark: name,
  });
}
