// A schema's Luau type and its short form for the reference, so that neither can lag the check.
import * as z from 'zod';

type Schema = z.core.$ZodType;

const named = new WeakMap<Schema, string>();

/** Gives a schema its Luau type, where none follows from it, as with `z.custom`. Do this last. */
export function inLuau<S extends z.ZodType>(type: string, schema: S): S {
  named.set(schema, type);
  return schema;
}

/** The schema that says what a script may write, behind any preprocessing or transform. */
function written(schema: Schema): Schema {
  if (named.has(schema) || !(schema instanceof z.ZodPipe)) return schema;
  return written(schema.in instanceof z.ZodTransform ? schema.out : schema.in);
}

function unlessOptional(schema: Schema): Schema | undefined {
  const own = written(schema);
  return own instanceof z.ZodOptional || own instanceof z.ZodDefault
    ? written(own.unwrap())
    : undefined;
}

function alternatives(schema: Schema): string[] {
  if (named.has(schema)) return [luauType(schema)];
  if (schema instanceof z.ZodUnion)
    return [...new Set(schema.options.flatMap((each) => alternatives(written(each))))];
  if (schema instanceof z.ZodEnum) return schema.options.map((each) => JSON.stringify(each));
  return [luauType(schema)];
}

export function luauType(given: Schema): string {
  const schema = written(given);
  const name = named.get(schema);
  if (name !== undefined) return name;
  const inner = unlessOptional(schema);
  if (inner) {
    const isCompound = alternatives(inner).length > 1 || /^\(.*->|^[\w"]+ \|/.test(luauType(inner));
    return isCompound ? `(${luauType(inner)})?` : `${luauType(inner)}?`;
  }
  if (schema instanceof z.ZodUnion || schema instanceof z.ZodEnum)
    return alternatives(schema)
      .map((each) => (/^\(.*->/.test(each) ? `(${each})` : each))
      .join(' | ');
  if (schema instanceof z.ZodLiteral) return JSON.stringify(schema.value);
  if (schema instanceof z.ZodArray) return `{ ${luauType(schema.element)} }`;
  if (schema instanceof z.ZodRecord) return `{ [string]: ${luauType(schema.valueType)} }`;
  if (schema instanceof z.ZodObject) {
    const fields = Object.entries<Schema>(schema.shape).map(
      ([field, type]) => `${field}: ${luauType(type)}`,
    );
    return `{ ${fields.join(', ')} }`;
  }
  const { type } = schema._zod.def;
  if (type === 'string' || type === 'number' || type === 'boolean') return type;
  throw new Error(`a schema of type "${type}" needs inLuau to give it a Luau type`);
}

/** A table by its fields, and anything else by its parameter's name. */
export function usageOf(given: Schema, label: string): string {
  const schema = written(given);
  const inner = unlessOptional(schema);
  if (inner) return `${usageOf(inner, label)}?`;
  if (!(schema instanceof z.ZodObject)) return label;
  const fields = Object.entries<Schema>(schema.shape).map(([field, type]) =>
    unlessOptional(type) ? `${field}?` : field,
  );
  return `{ ${fields.join(', ')} }`;
}
