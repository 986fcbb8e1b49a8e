import { sha256 } from '@niwa/files';
import {
  type Claim,
  type Declaration,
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

/** Without the right to read secrets, a key is taken to be as acknowledged while its line is. */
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
  if (!reveal) {
    const unchanged =
      sameValue(value, acknowledged?.spec.value) && (acknowledged?.context ?? context) === context;
    return { ...declaration, context, bytes: unchanged ? acknowledged?.bytes : undefined };
  }
  const texts = new Map<Value, string>();
  for (const leaf of named) texts.set(leaf, await vault.reveal(secretOf(leaf)));
  const filled = mapLeaves(value, (leaf) => texts.get(leaf) ?? leaf);
  const content = canonicalText(format, format.understand?.(filled, undefined) ?? filled);
  return { ...declaration, context, content, bytes: sha256(content) };
}
