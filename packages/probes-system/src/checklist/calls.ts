import { type Call, defineCall, ITEMS, inLuau, isTable } from '@niwa/kind';
import * as z from 'zod';

/** A permission has the first two, and any other step may have the rest. */
export type Task = { app?: string; needs?: string; open?: string; command?: string };

const stored = z.string().optional();
export const spec: z.ZodType<Task> = z.object({
  app: stored,
  needs: stored,
  open: stored,
  command: stored,
});

const text = z.string().regex(/^[^\0]+$/, 'some text');

export const permission: Call<Task> = defineCall({
  name: 'permission',
  doc: 'A privacy permission, which only you can grant. These get a link: `accessibility`, `full-disk`, `screen-recording`, `input-monitoring`, `microphone`, `camera`.',
  parameters: () => ({ options: z.strictObject({ app: text, needs: text }) }),
  invoke: (scope, { options: spec }) => ({
    result: scope.declare({ kind: 'permission', key: `${spec.app}:${spec.needs}`, spec }),
  }),
});

/** The step's text is the table's first item. */
const step = z.preprocess(
  (table) =>
    isTable(table) && table[ITEMS]?.[0] !== undefined ? { ...table, text: table[ITEMS][0] } : table,
  z.strictObject({ text, open: text.optional(), command: text.optional() }),
);

export const manual: Call<Task> = defineCall({
  name: 'manual',
  doc: 'Any other step, as `{ "text", open?, command? }`. niwa shows the link and the command, and runs neither.',
  parameters: () => ({
    step: inLuau('{ [number]: string, open: string?, command: string? }', step),
  }),
  invoke: (scope, { step: { text: key, ...spec } }) => ({
    result: scope.declare({ kind: 'manual', key, spec }),
  }),
});
