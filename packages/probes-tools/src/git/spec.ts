import * as z from 'zod';

export const GIT = 'git';

/** A claim's `context` is a commit: the pinned one, or the one that is checked out. */
export const spec = z.object({
  url: z.string().optional(),
  ref: z.string().optional(),
  /** What is there, when it is no clone of anything. */
  other: z.string().optional(),
});
export type Spec = z.infer<typeof spec>;
