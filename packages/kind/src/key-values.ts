import * as z from 'zod';
import { inLuau } from './luau-type.ts';
import { ITEMS, isTable, type ScriptTable } from './script.ts';

/** The argument of a call that sets several keys, each to a value that the call checks itself. */
export const keyValues: z.ZodType<ScriptTable> = inLuau(
  '{ [string]: any }',
  z.custom<ScriptTable>(
    (table) => isTable(table) && Object.keys(table).length > 0 && !table[ITEMS]?.length,
    'a table of at least one key = value',
  ),
);
