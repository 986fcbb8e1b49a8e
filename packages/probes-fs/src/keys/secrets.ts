import { sha256 } from '@niwa/files';
import {
  type Claim,
  type Declaration,
  field,
  type ReadOptions,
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
  const spec = { ...declaration.spec, digests: [...texts.values()].map((text) => sha256(text)) };
  return { ...declaration, spec, context, content, bytes: sha256(content) };
}

/** Tells whether a value has, anywhere in it, a secret that niwa has written under some key. */
export function copiesOfSecrets({ acknowledged }: ReadOptions): (value: Value) => boolean {
  const digests = new Set(
    [...acknowledged.values()].flatMap(({ spec }) => field(spec, 'digests') ?? []),
  );
  return (value) =>
    digests.size > 0 && leavesOf(value).some((leaf) => digests.has(sha256(String(leaf))));
}
