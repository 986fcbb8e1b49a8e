import { sha256 } from '@niwa/files';
import {
  type Claim,
  type Declaration,
  howToStore,
  readSecrets,
  type Secret,
  sameValue,
  textField,
  type Value,
  type Vault,
} from '@niwa/model';
import type { Format } from './format.ts';
import { canonicalText, isSecret, type Spec } from './spec.ts';
import { leavesOf, mapLeaves } from './values.ts';

const secretOf = (leaf: Value): Secret => ({
  name: textField(leaf, 'name') ?? '',
  from: textField(leaf, 'from'),
});

/** Why a key whose line has a secret is not pulled, and what keeps the value that it has now. */
export function secretObstacle({ value = [] }: Spec): string {
  const steps = leavesOf(value).filter(isSecret).map(secretOf).map(howToStore);
  const next =
    steps.length > 0 ? `; to keep a new value, ${[...new Set(steps)].join(', or ')}` : '';
  return `it holds a secret, which must not enter the repo${next}`;
}

/**
 * Without the right to read secrets, a key is taken to be as acknowledged while its line is. Otherwise
 * its digest is known only if all of its secrets are in age files.
 */
export async function revealed(
  vault: Vault,
  format: Format,
  declaration: Declaration<Spec>,
  acknowledged: Claim<Spec> | undefined,
  reveal: boolean | undefined,
): Promise<Declaration<Spec>> {
  const { value = [] } = declaration.spec;
  const named = leavesOf(value).filter(isSecret);
  const context =
    named.flatMap((leaf) => vault.fingerprint(secretOf(leaf)) ?? []).join(' ') || undefined;
  const unchanged =
    sameValue(value, acknowledged?.spec.value) && (acknowledged?.context ?? context) === context;
  if (unchanged && !reveal) return { ...declaration, context, bytes: acknowledged?.bytes };
  const secrets = named.map((leaf) => [leaf, secretOf(leaf)] as const);
  const texts = await readSecrets<Value>(vault, secrets, reveal);
  if (!texts) return { ...declaration, context, bytes: undefined };
  const filled = mapLeaves(value, (leaf) => texts.get(leaf) ?? leaf);
  const content = canonicalText(format, format.understand?.(filled, undefined) ?? filled);
  return { ...declaration, context, ...(reveal && { content }), bytes: sha256(content) };
}
