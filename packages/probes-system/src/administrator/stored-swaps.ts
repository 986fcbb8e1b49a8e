import type { Swap } from '@niwa/files';
import { type Effect, effectFields } from '@niwa/model';
import * as z from 'zod';

/** niwa 0.2 named no place for a line. */
const storedSwaps = z.array(z.tuple([z.string(), z.string(), z.int().nullable().default(null)]));

/** Nothing, when the step recorded none. */
export function swapsIn(effect: Effect): Swap[] | undefined {
  return storedSwaps.safeParse(effectFields(effect).swaps).data;
}
