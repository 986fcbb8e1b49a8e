import * as z from 'zod';

export const RELEASE = 'github_release';

export const spec = z.object({ bin: z.string().optional(), asset: z.string().optional() });
export type Spec = z.infer<typeof spec>;
