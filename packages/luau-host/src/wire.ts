import {
  Held,
  ITEMS,
  isTable,
  type Reply,
  type ScriptFunction,
  type ScriptTable,
  type ScriptValue,
  WRITTEN_ORDER,
} from '@niwa/kind';
import type { LazyResult, Location } from '@niwa/model';
import type { Chunk, Primitive } from './vm.ts';

// What crosses between the host and `prelude.luau`: JSON on the way out, code on the way in.

const [PLAIN, LITERAL, RESULT, RAISE, CALL_BACK, SKIPPED] = [0, 1, 2, 3, 4, 5];

/** What a call that failed gave the script, when it comes back as an argument. */
const STAND_IN: ScriptTable = {};

export function holdsStandIn(value: unknown): boolean {
  const parts = isTable(value) ? [...Object.values(value), ...(value[ITEMS] ?? [])] : value;
  return value === STAND_IN || (Array.isArray(parts) && parts.some(holdsStandIn));
}

export type Answer = readonly [form: number, value: Primitive];

/** The rank of a name that was assigned to its table after the constructor. */
const UNRANKED = Number.MAX_SAFE_INTEGER;

type Encoded =
  | null
  | boolean
  | number
  | string
  | { readonly hex: string }
  | { readonly standIn: true }
  | { readonly callback: number }
  | { readonly items: Encoded[]; readonly named: [string, Encoded, rank?: number][] };

export function decodePayload(
  payload: string,
  callback: (id: number) => ScriptFunction,
): ScriptValue[] {
  const decode = (value: Encoded): ScriptValue => {
    if (value === null || typeof value !== 'object') return value ?? undefined;
    if ('hex' in value) return new Uint8Array(Buffer.from(value.hex, 'hex'));
    if ('standIn' in value) return STAND_IN;
    if ('callback' in value) return callback(value.callback);
    // Luau's order is that of its hash table. By name, it is at least the same every time.
    const named = value.named.sort(([a], [b]) => (a < b ? -1 : 1));
    const table = Object.fromEntries(named.map(([name, item]) => [name, decode(item)]));
    const written = named.toSorted(([, , a = UNRANKED], [, , b = UNRANKED]) => a - b);
    Object.defineProperty(table, WRITTEN_ORDER, { value: written.map(([name]) => name) });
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

/** Gives results and host functions the numbers by which the script will ask for them. */
export interface Registry {
  result(result: LazyResult): number;
  native(native: Extract<Reply, { native: unknown }>['native']): number;
}

function literal(value: Reply, registry: Registry): string {
  if (value === undefined) return 'nil';
  if (typeof value === 'string') return quote(value);
  if (typeof value !== 'object') return String(value);
  if (value instanceof Held) return `held[${value.id}]`;
  if (isReplyList(value))
    return `freeze{${value.map((item) => literal(item, registry)).join(',')}}`;
  if ('result' in value) return `result(${registry.result(value.result)})`;
  if ('native' in value) return `native(${registry.native(value.native)})`;
  const entries = Object.entries(value.table).map(
    ([name, item]) => `[${quote(name)}]=${literal(item, registry)}`,
  );
  return `freeze{${entries.join(',')}}`;
}

function chunkOf(reply: Reply, registry: Registry): Chunk {
  return {
    name: '[niwa]',
    source: `local freeze, result, held, native = ... return ${literal(reply, registry)}`,
  };
}

export function answerWith(reply: Reply, registry: Registry): Answer {
  if (typeof reply === 'object' && 'result' in reply)
    return [RESULT, registry.result(reply.result)];
  if (typeof reply !== 'object' && !String(reply).includes('\0')) return [PLAIN, reply];
  return [LITERAL, chunkOf(reply, registry)];
}

/** `call` is the function, and then its arguments. */
export function answerCallBack(call: readonly Reply[], registry: Registry): Answer {
  return [CALL_BACK, chunkOf(call, registry)];
}

export const answerChunk = (chunk: Chunk): Answer => [PLAIN, chunk];
export const ANSWER_SKIPPED: Answer = [SKIPPED, undefined];
export const answerRaise = (message: string): Answer => [RAISE, message];
