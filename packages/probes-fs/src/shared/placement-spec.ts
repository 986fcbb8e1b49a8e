// What a spec stores of a part's position among its neighbours.
import * as z from 'zod';

/** The ids of a part's own member and of another, in one table. */
const pair = z.object({
  table: z.array(z.string()),
  own: z.string(),
  other: z.string(),
  /** Tells this move from the acknowledged one, which may have been past the same member. */
  serial: z.int().optional(),
});

export type MemberPair = z.infer<typeof pair>;

/** It is there only in a file where the order of some parts counts. */
export const placement = z
  .object({
    /** For each of its members, a number that grows from line to line. They say how the lines stood. */
    ranks: z.record(z.string(), z.number()).optional(),
    /** Of a declaration: it has yet to move below that other member. */
    below: pair.optional(),
    /** Of an actual: it lies above that one. */
    above: pair.optional(),
    /** No acknowledgement has the two in the order of the file, so that order may be a person's. */
    byHand: z.boolean().optional(),
    /** For each of its members that is written while later lines have yet to move, the digest of those moves. */
    awaiting: z.record(z.string(), z.string()).optional(),
  })
  .optional();

export type Placement = NonNullable<z.infer<typeof placement>>;

export const rankName = (table: readonly string[], id: string): string =>
  JSON.stringify([...table, id]);
