import * as z from 'zod';

/** The ways in which a package can have its receipt, and still not be what was declared. */
const flaw = z.enum([
  'detached',
  'unlinked',
  'unforced',
  'linked',
  'unfinished',
  'unrequested',
  'gutted',
  'half-upgraded',
  'lacks-dependency',
  'lacks-program',
  'unlinked-version',
]);

export const spec = z.object({
  optional: z.boolean().optional(),
  link: z.boolean().optional(),
  /** How it is installed. Nothing that is there is compared with them. */
  args: z.array(z.string()).optional(),
  /** Only what is observed has one. */
  flaw: flaw.optional(),
});

export type Spec = z.infer<typeof spec>;
export type Flaw = z.infer<typeof flaw>;
