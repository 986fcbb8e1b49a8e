import * as z from 'zod';
import { placement } from '../shared/placement-spec.ts';

/** A claim's `bytes` are the digest of its body. */
export const spec = z.object({
  comment: z.object({ open: z.string(), close: z.string().optional() }),
  /** Where a declared body comes from. */
  source: z.string().optional(),
  at: z.enum(['start', 'end']).optional(),
  privileged: z.boolean().optional(),
  placement,
});

export type Spec = z.infer<typeof spec>;

export const asLatin1 = (content: string | Uint8Array): string =>
  Buffer.from(content).toString('latin1');
export const asBytes = (text: string): Buffer => Buffer.from(text, 'latin1');
