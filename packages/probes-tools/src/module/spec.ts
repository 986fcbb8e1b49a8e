import * as z from 'zod';

export const MODULE = 'use';

/** A fetched module's files do not say which ref they came from. */
export const spec = z.object({ ref: z.string().optional() });
export type Spec = z.infer<typeof spec>;
