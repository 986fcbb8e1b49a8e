// The engine's values have no `null`, so a value's spec is its JSON text.
import { isDeepStrictEqual } from 'node:util';
import { type Claim, NiwaError } from '@niwa/model';
import type { Json } from './types.ts';

/** The spec of a declared absence. No JSON is empty. */
export const NOTHING = '';

/** Undo can restore only what comes out of the journal as it went in. */
export function specOf(value: unknown, identity: string): string {
  const spec: string | undefined = JSON.stringify(value);
  if (spec !== undefined && isDeepStrictEqual(JSON.parse(spec), structuredClone(value)))
    return spec;
  throw new NiwaError('config', { message: `the value of ${identity} is not plain JSON` });
}

export function valueIn(claim: Claim | null | undefined): Json | undefined {
  return !claim || claim.spec === NOTHING ? undefined : JSON.parse(String(claim.spec));
}
