// Whatever looks like a credential stays off every screen and out of every refusal, whatever its kind.
import { sha256 } from '@niwa/files';
import { parseIdentity } from '@niwa/identity';
import { formatValue } from '@niwa/journal';
import {
  areWellFormed,
  type Change,
  type Claim,
  holdsCredential,
  MASK,
  SEAL_IT,
  type Sides,
  type Suggestion,
} from '@niwa/model';
import type { Context } from './context.ts';

/** A claim with bytes is described by their digest, and so shows none of them. */
function isMasked(context: Context, key: string, claim: Claim | undefined): boolean {
  return claim?.bytes === undefined && holdsCredential(context.scan, key, claim?.spec);
}

/** A kind's words may quote more than a claim's spec has. */
function screened({ scan }: Context, words: string | undefined): string | undefined {
  return words !== undefined && scan?.words(words) ? MASK : words;
}

/** A few words on any of the three states. */
export function describe(context: Context, identity: string, claim: Claim): string {
  const { kind, key } = parseIdentity(identity);
  if (isMasked(context, key, claim)) return MASK;
  const own = context.kinds.find(kind);
  if (own && !areWellFormed(own, claim)) return 'a damaged record';
  return screened(context, own?.show?.describe?.(claim, key)) ?? 'present';
}

/** A few words on what applying would change. */
export function summarise(context: Context, change: Change): string {
  const { identity, key, declared, actual } = change;
  const isOpen = !isMasked(context, key, declared) && !isMasked(context, key, actual);
  return (
    screened(
      context,
      isOpen ? context.kinds.get(declared.kind).show?.summarise?.(change) : undefined,
    ) ??
    `${actual ? `${describe(context, identity, actual)} → ` : ''}${describe(context, identity, declared)}`
  );
}

/** The same number of lines, with each that holds a credential replaced. */
export function maskLines({ scan }: Context, bytes: Uint8Array): Uint8Array {
  const hidden = new Set(scan?.lines(bytes));
  if (hidden.size === 0) return bytes;
  const lines = Buffer.from(bytes).toString('latin1').split('\n');
  return Buffer.from(
    lines.map((line, at) => (hidden.has(at + 1) ? MASK : line)).join('\n'),
    'latin1',
  );
}

/** Both sides of a change for a diff, less each line that holds a credential. */
export async function sidesOf(context: Context, change: Change): Promise<Sides | undefined> {
  const sides = await context.kinds.get(change.declared.kind).show?.sides?.(change);
  if (!sides || (change.actual?.secret && !sides.masked)) return undefined;
  const { actual, declared } = sides;
  return {
    actual: actual && maskLines(context, actual),
    declared: declared && maskLines(context, declared),
  };
}

/** A credential makes no line, and "never" remembers only its digest. */
export function discreet(
  context: Context,
  key: string,
  actual: Claim | undefined,
  suggestion: Suggestion,
): Suggestion {
  const { value, ...refusal } = suggestion.refusal;
  const isInName = context.scan?.words(key);
  if (!isInName && !isMasked(context, key, actual) && !holdsCredential(context.scan, key, value))
    return suggestion;
  const digest = value === undefined ? undefined : sha256(formatValue(value));
  const obstacle = isInName
    ? 'its name looks like a credential'
    : (suggestion.obstacle ?? `its value looks like a credential; ${SEAL_IT}`);
  return { obstacle, refusal: { ...refusal, value: digest } };
}
