import {
  Held,
  ITEMS,
  type LazyResult,
  type Location,
  type Reply,
  type ScriptFunction,
  type ScriptValue,
} from '@niwa/model';
import type { Chunk, Primitive } from './vm.ts';

// What crosses between the host and `prelude.luau`: JSON on the way out, code on the way in.

const [PLAIN, LITERAL, RESULT, RAISE, CALL_BACK] = [0, 1, 2, 3, 4];

export type Answer = readonly [form: number, value: Primitive];

type Encoded =
  | null
  | boolean
  | number
  | string
  | { readonly hex: string }
  | { readonly callback: number }
  | { readonly items: Encoded[]; readonly named: [string, Encoded][] };

export function decodePayload(
  payload: string,
  callback: (id: number) => ScriptFunction,
): ScriptValue[] {
  const decode = (value: Encoded): ScriptValue => {
    if (value === null || typeof value !== 'object') return value ?? undefined;
    if ('hex' in value) return new Uint8Array(Buffer.from(value.hex, 'hex'));
    if ('callback' in value) return callback(value.callback);
    // Luau's order is that of its hash table. By name, it is at least the same every time.
    const named = value.named.sort(([a], [b]) => (a < b ? -1 : 1));
    const table = Object.fromEntries(named.map(([name, item]) => [name, decode(item)]));
    return Object.defineProperty(table, ITEMS, { value: value.items.map(decode) });
  };
  const values: Encoded[] = JSON.parse(payload);
  return values.map(decode);
}

/** Reads the `file:line` that starts a message, and gives the rest. */
export function splitLocation(text: string): { location?: Location; rest: string } {
  const [head, file, line] = /^([^\n]*?\.luau):(\d+)(?:: |$)/.exec(text) ?? [];
  return head && file
    ? { location: { file, line: Number(line) }, rest: text.slice(head.length) }
    : { rest: text };
}

function quote(text: string): string {
  const escaped = Buffer.from(text)
    .toString('latin1')
    .replace(/[^\w ./@~-]/g, (byte) => `\\${String(byte.charCodeAt(0)).padStart(3, '0')}`);
  return `"${escaped}"`;
}

function isReplyList(reply: Reply): reply is readonly Reply[] {
  return Array.isArray(reply);
}

/** `register` gives a result the number by which the script will ask for its fields. */
export function answerWith(reply: Reply, register: (result: LazyResult) => number): Answer {
  const literal = (value: Reply): string => {
    if (value === undefined) return 'nil';
    if (typeof value === 'string') return quote(value);
    if (typeof value !== 'object') return String(value);
    if (value instanceof Held) return `held[${value.id}]`;
    if (isReplyList(value)) return `freeze{${value.map(literal).join(',')}}`;
    if ('result' in value) return `result(${register(value.result)})`;
    const entries = Object.entries(value.table);
    return `freeze{${entries.map(([name, item]) => `[${quote(name)}]=${literal(item)}`).join(',')}}`;
  };

  if (typeof reply === 'object' && 'result' in reply) return [RESULT, register(reply.result)];
  if (typeof reply !== 'object' && !String(reply).includes('\0')) return [PLAIN, reply];
  const source = `local freeze, result, held = ... return ${literal(reply)}`;
  return [LITERAL, { name: '[niwa]', source }];
}

export const answerChunk = (chunk: Chunk): Answer => [PLAIN, chunk];
export const answerRaise = (message: string): Answer => [RAISE, message];
export const answerCallBack = (id: number): Answer => [CALL_BACK, id];
