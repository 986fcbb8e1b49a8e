import { sha256 } from '@niwa/files';
import { type Actual, apiValueName, type Claim, type Value } from '@niwa/model';
import * as z from 'zod';
import type { Format } from './format.ts';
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
});

export type Spec = z.infer<typeof spec>;

export const isSecret = (value: Value): boolean => apiValueName(value) === 'secret';

export function specFor(value: Value | undefined, name?: string): Spec {
  if (value === undefined) return { absent: true, ...(name && { name }) };
  return { value, ...(leavesOf(value).some(isSecret) && { secret: true }), ...(name && { name }) };
}

export const bearsSecret = (claim: Claim<Spec> | undefined): boolean => claim?.spec.secret === true;

export const canonicalText = ({ syntax }: Format, value: Value): string =>
  inline(syntax, canonical(value));

export function hidden(format: Format, value: Value): Actual<Spec> {
  const content = canonicalText(format, value);
  return { spec: { hidden: true }, bytes: sha256(content), content, secret: true };
}

export function agree(format: Format, a: Claim<Spec>, b: Claim<Spec>): boolean {
  if (a.bytes === undefined && b.bytes === undefined)
    return sameMeaning(a.spec.value, b.spec.value);
  const digestOf = ({ bytes, spec: { value, secret } }: Claim<Spec>): string | undefined =>
    bytes ?? (value === undefined || secret ? undefined : sha256(canonicalText(format, value)));
  return digestOf(a) === digestOf(b);
}
