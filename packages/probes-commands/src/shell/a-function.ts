import { inLuau, type ScriptFunction } from '@niwa/kind';
import * as z from 'zod';

/** A parameter that takes a function of this Luau type. */
export function aFunction(type: string): z.ZodType<ScriptFunction> {
  return inLuau(
    type,
    z.custom<ScriptFunction>((value) => typeof value === 'function', 'a function'),
  );
}
