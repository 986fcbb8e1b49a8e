import type { Actual, Claim } from '@niwa/model';
import * as z from 'zod';

export const spec = z.object({ version: z.string().optional() });
export type Spec = z.infer<typeof spec>;

export interface Tool extends Actual<Spec> {
  /** The other versions that its entry asks for. */
  readonly others: readonly string[];
}

export const requestIn = ({ spec }: Claim<Spec>): string => spec.version ?? 'latest';

/** A claim's context is the exact version: the pinned one, or the one that is installed. */
export const wantedBy = (claim: Claim<Spec>): string => claim.context ?? requestIn(claim);

export function satisfies(claim: Claim<Spec>, state: Claim<Spec>): boolean {
  const wanted = wantedBy(claim);
  if (wanted === wantedBy(state)) return true;
  // mise spells out the `~` of a path, so a pin of one is known by its request.
  if (claim.context !== undefined) return wanted.includes(':') && wanted === requestIn(state);
  return wanted === requestIn(state) || wantedBy(state).startsWith(`${wanted}.`);
}

/** `node@22`, as mise takes it on a command line. */
export function splitRequest(word: string): [tool: string, version: string] {
  const [, tool = word, version = 'latest'] = /^(.*[^:])@([^@/]+)$/.exec(word) ?? [];
  return [tool, version];
}
