import type { Actual, Pulling, Value } from '@niwa/model';

/** A builder's pull, with "never" remembered for a spec's one field, as stored refusals have it. */
export function refusedBy<Spec extends Value>(
  field: (spec: Spec) => string,
  pull: Pulling<Spec, Actual<Spec>> | undefined,
): Pulling<Spec, Actual<Spec>> {
  return {
    async toSource(found, acknowledged) {
      const suggestion = await pull?.toSource?.(found, acknowledged);
      const value = found.actual && field(found.actual.spec);
      return suggestion && { ...suggestion, refusal: { ...suggestion.refusal, value } };
    },
  };
}
