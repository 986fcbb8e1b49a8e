import { sha256 } from '@niwa/files';
import { type Actual, apiValueName, type Claim, sameValue, type Value } from '@niwa/model';
import * as z from 'zod';
import { placementHolds } from '../shared/placement.ts';
import { placement } from '../shared/placement-spec.ts';
import type { Format } from './format.ts';
import { orderOf } from './order.ts';
import { inline } from './syntax.ts';
import { canonical, leavesOf, sameMeaning } from './values.ts';

/** An actual that is `hidden` has no value here: its `bytes` are the digest of that, as a secret's are. */
export const spec = z.object({
  value: z.custom<Value>().optional(),
  /** For `niwa.absent`, absence is the value. */
  absent: z.boolean().optional(),
  /** The value names a secret, somewhere in it. */
  secret: z.boolean().optional(),
  hidden: z.boolean().optional(),
  /** How its name is spelt, in a format that folds names. */
  name: z.string().optional(),
  /** The YAML names, on the way to it or inside it, that are written without quotes. */
  bare: z.array(z.string()).optional(),
  /** The order inside its value, where that counts. niwa 0.3 kept none. */
  order: z.array(z.array(z.int())).optional(),
  /** Of an actual: that order is not the line's, and no acknowledgement says that niwa made it. */
  reordered: z.boolean().optional(),
  placement,
});

export type Spec = z.infer<typeof spec>;

export const isSecret = (value: Value): boolean => apiValueName(value) === 'secret';

function orderField(format: Format, value: Value): Pick<Spec, 'order'> {
  const order = orderOf(format, value);
  return order.length > 0 ? { order } : {};
}

export function specFor(format: Format, value: Value | undefined, name?: string): Spec {
  if (value === undefined) return { absent: true, ...(name && { name }) };
  return {
    value,
    ...orderField(format, value),
    ...(leavesOf(value).some(isSecret) && { secret: true }),
    ...(name && { name }),
  };
}

export const bearsSecret = (claim: Claim<Spec> | undefined): boolean => claim?.spec.secret === true;

export const canonicalText = ({ syntax }: Format, value: Value): string =>
  inline(syntax, canonical(value));

export function hidden(format: Format, value: Value): Actual<Spec> {
  const content = canonicalText(format, value);
  return {
    spec: { hidden: true, ...orderField(format, value) },
    bytes: sha256(content),
    content,
    secret: true,
  };
}

export function valuesAgree(format: Format, a: Claim<Spec>, b: Claim<Spec>): boolean {
  if (a.bytes === undefined && b.bytes === undefined)
    return sameMeaning(a.spec.value, b.spec.value);
  const digestOf = ({ bytes, spec: { value, secret } }: Claim<Spec>): string | undefined =>
    bytes ?? (value === undefined || secret ? undefined : sha256(canonicalText(format, value)));
  return digestOf(a) === digestOf(b);
}

/** Whether a state has a claim's value, in its order. Its place among other keys is left aside. */
export function agree(format: Format, claim: Claim<Spec>, state: Claim<Spec>): boolean {
  const { order } = claim.spec;
  const isInOrder = order ? sameValue(order, state.spec.order ?? order) : !state.spec.reordered;
  return isInOrder && valuesAgree(format, claim, state);
}

export const keyHolds = (format: Format, claim: Claim<Spec>, state: Claim<Spec>): boolean =>
  agree(format, claim, state) && placementHolds(claim.spec, state.spec);
