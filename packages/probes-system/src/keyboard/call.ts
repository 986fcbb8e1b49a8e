import { defineCall, refuse } from '@niwa/kind';
import * as z from 'zod';
import { codeOf, nameOf, type Remap } from './keys.ts';

const table = z.record(z.string(), z.string());
/** The mapping in effect, and the one that the next login sets. A line declares the same for both. */
export const spec = z.object({ now: table, at_login: table });
export type Spec = z.infer<typeof spec>;

export const both = (remap: Remap): Spec => ({ now: remap, at_login: remap });
export const isEmpty = (remap: Remap): boolean => Object.keys(remap).length === 0;

function known(name: string): string {
  const code = codeOf(name);
  if (code !== undefined) return nameOf(code);
  const remedy = 'Write a name such as caps_lock, left_control or f18, or a code as "0x700000064".';
  return refuse({ message: `no key is called "${name}"`, remedy, mark: name });
}

export const call = defineCall({
  name: 'keyboard',
  doc: 'Keys that act as others, on every keyboard and after a restart too: `{ remap = { caps_lock = "escape" } }`.',
  parameters: () => ({
    options: z.strictObject({
      remap: table.refine((remap) => !isEmpty(remap), 'a table of at least one key = key'),
    }),
  }),
  invoke(scope, { options }) {
    const pairs = Object.entries(options.remap).map(([from, to]) => [known(from), known(to)]);
    const remap = Object.fromEntries(pairs);
    if (Object.keys(remap).length < pairs.length)
      refuse({ message: 'one key is mapped twice, by its name and by its code' });
    return { result: scope.declare({ kind: 'keyboard', key: '', spec: both(remap) }) };
  },
});
