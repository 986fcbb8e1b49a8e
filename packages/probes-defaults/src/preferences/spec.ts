import type { Claim, Value } from '@niwa/model';
import * as z from 'zod';

export type Spec = {
  readonly value?: Value;
  /** For `niwa.absent`, absence is the value. */
  readonly absent?: boolean;
  /** One more program that reads it only when it starts. */
  readonly restart?: string;
};

export const spec: z.ZodType<Spec> = z.object({
  value: z.custom<Value>().optional(),
  absent: z.boolean().optional(),
  restart: z.string().optional(),
});

export function valueIn(claim: Claim<Spec> | undefined): Value | undefined {
  return claim?.spec.value;
}

export function claimFor(value: Value | undefined): Claim<Spec> {
  return { spec: value === undefined ? { absent: true } : { value } };
}
