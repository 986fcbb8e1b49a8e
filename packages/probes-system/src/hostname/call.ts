import { type Call, defineCall } from '@niwa/kind';
import * as z from 'zod';

/** A state has only the names that were declared or asked about. */
export type Names = { name?: string; host_name?: string; computer_name?: string };

const stored = z.string().optional();
export const spec: z.ZodType<Names> = z.object({
  name: stored,
  host_name: stored,
  computer_name: stored,
});

/** The spec of `niwa.hostname { name, computer_name? }`. */
export function namesSpec(name: string, computerName: string | undefined): Names {
  return { name, host_name: name, ...(computerName && { computer_name: computerName }) };
}

const localName = z
  .string()
  .regex(
    /^[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?$/,
    'up to 63 letters, digits and inner hyphens',
  );
const names = z.strictObject({
  name: localName,
  computer_name: z
    .string()
    .regex(/^\P{Cc}+$/u, 'a line of text')
    .optional(),
});

export const call: Call<Names> = defineCall({
  name: 'hostname',
  doc: "All three of the machine's names, in sync once LocalHostName agrees. In a table, `name` is HostName and LocalHostName, and `computer_name` is ComputerName.",
  parameters: () => ({ name: z.union([localName, names], 'a name, or a table with one') }),
  invoke(scope, { name: given }) {
    const spec =
      typeof given === 'string' ? { name: given } : namesSpec(given.name, given.computer_name);
    return { result: scope.declare({ kind: 'hostname', key: '', spec, privileged: true }) };
  },
});
