import * as z from 'zod';

const flag = z.boolean().optional();
const text = z.string().optional();

/** The options as the config gave them, or else `done`, which is all that can be seen of a command. */
export const spec = z.object({
  unless: flag,
  only_if: flag,
  creates: text,
  timeout: text,
  optional: flag,
  script: text,
  args: z.array(z.string()).optional(),
  done: flag,
});

export type Spec = z.output<typeof spec>;
