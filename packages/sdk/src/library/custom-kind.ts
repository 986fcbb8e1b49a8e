import {
  defineCall,
  defineKind,
  inLuau,
  type KindDefinition,
  type Readings,
  refuse,
  type Scope,
  type ScriptValue,
  settingKind,
  toValue,
} from '@niwa/kind';
import { isList, mapEntries, problemOf, sameValue } from '@niwa/model';
import * as z from 'zod';
import type { App } from '../app.ts';
import { usageError } from '../diagnostics.ts';
import { givesWay } from '../kinds.ts';
import type { CustomKind, Json } from './options.ts';

const json: z.ZodType<Json> = z.lazy(() =>
  z.union([z.boolean(), z.number(), z.string(), z.array(json), z.record(z.string(), json)]),
);

/** Luau has one empty table, which reaches niwa as a list. */
function asLuauSays(value: Json): Json {
  if (isList(value)) return value.map(asLuauSays);
  if (typeof value !== 'object') return value;
  return Object.keys(value).length === 0
    ? []
    : mapEntries(value as Record<string, Json>, asLuauSays);
}

/** Only what the journal can hold, and undo can therefore bring back, counts as read. */
function reading(value: unknown): Json | undefined | Error {
  if (value === undefined) return undefined;
  return json.safeParse(value).data ?? new Error('its value is not JSON, or holds a null');
}

async function readAll(kind: CustomKind, keys: readonly string[]): Promise<Readings<Json>> {
  if (!kind.readMany) {
    const reads = await Promise.allSettled(keys.map(async (key) => kind.read?.(key)));
    return reads.map((read) =>
      read.status === 'fulfilled' ? reading(read.value) : new Error(problemOf(read.reason).message),
    );
  }
  const values = await kind.readMany(keys);
  if (values.length !== keys.length)
    throw new Error(`readMany gave ${values.length} values for ${keys.length} keys`);
  return Array.from(values, reading);
}

export function customKind(kind: CustomKind): KindDefinition {
  const { name, removable } = kind;
  const call = defineCall({
    name,
    doc: `Declares the value of one ${name}.`,
    parameters: () => ({
      key: z.string().min(1),
      value: inLuau(
        'any',
        z.custom<ScriptValue>((value) => value !== undefined),
      ),
    }),
    invoke(scope: Scope<Json>, { key, value }) {
      const spec =
        json.safeParse(toValue(value, 'value')).data ?? refuse({ message: 'value is not JSON' });
      return { result: scope.declare({ kind: name, key, spec }) };
    },
  });
  return defineKind(
    settingKind<Json>({
      name,
      reserved: true,
      removable,
      spec: json,
      calls: [call],
      read: (keys) => readAll(kind, keys),
      async write(key, value) {
        // The engine's own copy stays as it is, whatever the kind does with this one.
        await kind.write(key, structuredClone(value));
        return undefined;
      },
      same: (a, b) => kind.same?.(a, b) ?? sameValue(asLuauSays(a), asLuauSays(b)),
      // As with a kind written in Luau, pull edits the call's last argument.
      form: (key, value) => ({ call: `niwa.${name}`, args: [key, asLuauSays(value)], local: true }),
    }),
  );
}

/** `app` has niwa's own kinds and calls, of which only those that came later give way. */
export function refuseUnfit(kinds: readonly CustomKind[], app: App): void {
  const members =
    app.script
      .types()
      .split('export type Niwa')[1]
      ?.match(/(?<=^ {2})\w+(?=:)/gm) ?? [];
  const later = (name: string): boolean =>
    [...app.definitions.values()].some((each) => givesWay(each, name));
  const taken = new Set<string>(members.filter((name) => !later(name)));
  for (const { name, read, readMany, write } of kinds) {
    if (typeof name !== 'string' || !/^[a-z][a-z0-9_]*$/.test(name))
      throw usageError(
        `"${name}" cannot be a kind's name`,
        'Use lower-case letters, digits and "_".',
      );
    if (taken.has(name) || app.kinds.find(name)?.reserved)
      throw usageError(
        `there is already something called "${name}"`,
        'Give the kind another name.',
      );
    if (typeof (readMany ?? read) !== 'function' || typeof write !== 'function')
      throw usageError(`the kind "${name}" needs write, and either read or readMany`);
    taken.add(name);
  }
}
