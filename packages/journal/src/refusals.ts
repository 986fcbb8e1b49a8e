import type { Identity, Suggestion } from '@niwa/model';
import type { Journal } from './journal.ts';
import { formatValue } from './json.ts';

type Refusal = Suggestion['refusal'];

/** The entry in `declined` that means "never" for this one proposal. */
export function formatRefusal(identity: Identity, { verb, value }: Refusal): string {
  return `${verb}:${identity}${value === undefined ? '' : `=${formatValue(value)}`}`;
}

/** An entry with no value refuses any value, and a bare identity refuses everything. */
export function refusalsOf(
  { declined }: Journal,
  normalise: (identity: Identity) => Identity,
): (identity: Identity, refusal: Refusal) => boolean {
  const entries = new Set(
    [...declined].flatMap((entry) => [
      entry,
      normalise(entry),
      entry.replace(/(?<=:).*/s, (identity) => normalise(identity)),
    ]),
  );
  return (identity, refusal) =>
    [
      formatRefusal(identity, refusal),
      `${refusal.verb}:${identity}`,
      identity,
      refusal.formerly,
    ].some((entry) => entry !== undefined && entries.has(entry));
}
