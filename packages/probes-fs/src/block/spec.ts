import * as z from 'zod';
import { placement } from '../shared/placement-spec.ts';

const crossing = z.object({
  /** The digest of the farthest line that it has to pass. */
  line: z.string(),
  /** The blocks of its file that cross too, and so do not say where it goes. */
  blocks: z.array(z.string()),
});

export type Crossing = z.infer<typeof crossing>;

/** A claim's `bytes` are the digest of its body. */
export const spec = z.object({
  comment: z.object({ open: z.string(), close: z.string().optional() }),
  /** Where a declared body comes from. */
  source: z.string().optional(),
  at: z.enum(['start', 'end']).optional(),
  /** Of a declaration whose `at` is not the acknowledged one: it has yet to move to that side. */
  crossing: crossing.optional(),
  /** Of an actual: it is still at the side that its `at` names, and that its line has left. */
  uncrossed: z.boolean().optional(),
  privileged: z.boolean().optional(),
  placement,
});

export type Spec = z.infer<typeof spec>;

export type Side = NonNullable<Spec['at']>;

export const sideOf = ({ at = 'end' }: Spec): Side => at;

export const asLatin1 = (content: string | Uint8Array): string =>
  Buffer.from(content).toString('latin1');
export const asBytes = (text: string): Buffer => Buffer.from(text, 'latin1');
