import {
  type Acknowledgement,
  type Claim,
  type Effect,
  type Entry,
  isDict,
  mapEntries,
  type Step,
  tag,
  untag,
} from '@niwa/model';
import * as z from 'zod';

// The stored form of each record. Fields that are not named here are carried along untouched.

const CLAIM_TEXTS = ['bytes', 'applied', 'config', 'context'];

/** There is one for each resource and up to three for each step, which is too many for a schema. */
export function readClaim(stored: unknown): Acknowledgement {
  if (!isDict(stored)) throw new TypeError('it is not a record');
  for (const name of CLAIM_TEXTS) {
    if (stored[name] !== undefined && typeof stored[name] !== 'string')
      throw new TypeError(`its "${name}" is not text`);
  }
  return { ...stored, spec: untag(stored.spec) };
}

export const storedClaim: z.ZodType<Acknowledgement> = z.unknown().transform((stored, context) => {
  try {
    return readClaim(stored);
  } catch (error) {
    context.addIssue(describeDamage(error));
    return z.NEVER;
  }
});

const text = z.string().optional();

export const storedStep: z.ZodType<Step> = z.looseObject({
  identity: z.string(),
  effect: z.custom<Effect>(
    (effect) => typeof effect === 'string' || (isDict(effect) && Object.keys(effect).length === 1),
    'an effect is a name, or an object with one key',
  ),
  made: storedClaim.nullish(),
  left: text,
  checksum: text,
  needs: z.array(z.string()).optional(),
  found: storedClaim.nullish(),
  before: storedClaim.nullish(),
  superseded: z.record(z.string(), storedClaim.nullable()).optional(),
});

export const storedEntry: z.ZodType<Entry> = z.looseObject({
  id: z.int(),
  when: text,
  verb: text,
  steps: z.array(storedStep),
});

export function storeClaim(claim: Claim | Acknowledgement | null | undefined): unknown {
  if (!claim) return claim;
  const { spec, bytes, applied, config, context, ...rest }: Acknowledgement = claim;
  return { spec: tag(spec), bytes, applied, config, context, ...rest };
}

export function storeStep(step: Step): unknown {
  const { identity, effect, made, found, before, superseded, ...rest } = step;
  return {
    identity,
    effect,
    made: storeClaim(made),
    found: storeClaim(found),
    before: storeClaim(before),
    superseded: superseded && mapEntries(superseded, storeClaim),
    ...rest,
  };
}

export function storeEntry({ id, when, verb, steps, ...rest }: Entry): unknown {
  return { id, when, verb, steps: steps.map((step) => () => storeStep(step)), ...rest };
}

/** Why stored data was refused, with the path to the first thing that is wrong. */
export function describeDamage(error: unknown): string {
  if (!(error instanceof z.ZodError)) return error instanceof Error ? error.message : String(error);
  const [{ path = [], message = '' } = {}] = error.issues;
  return path.length > 0 ? `${path.join(' › ')}: ${message}` : message;
}
