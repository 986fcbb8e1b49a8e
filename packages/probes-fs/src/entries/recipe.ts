// A recipe is a template with its values, from a file of the repo or from `niwa.render`.
import { sha256 } from '@niwa/files';
import { refuse, type ScriptTable, toValue } from '@niwa/kind';
import {
  apiValueName,
  type Claim,
  type Declaration,
  mapEntries,
  readSecrets,
  type Secret,
  sameValue,
  textField,
  type Vault,
} from '@niwa/model';
import { type Fillings, fill, layOut } from '../template/fill.ts';
import { FILE_SYNTAX, INLINE_SYNTAX, type Syntax } from '../template/syntax.ts';
import { type Recipe, recipeOf, type Spec } from './spec.ts';

export const syntaxOf = ({ file }: Recipe): Syntax => (file ? FILE_SYNTAX : INLINE_SYNTAX);

/** The values that a script gave. Only a template in a file has sections, and so a use for booleans. */
export function valuesIn(table: ScriptTable, call: 'file' | 'render'): Recipe['values'] {
  return mapEntries(table, (written, name) => {
    const value = toValue(written, name);
    if (typeof value === 'string' || typeof value === 'number') return value;
    if (typeof value === 'boolean' && call !== 'render') return value;
    const [secret, from] = [textField(value, 'name'), textField(value, 'from')];
    if (apiValueName(value) === 'secret' && secret) return { secret, ...(from && { from }) };
    const expected = `a string, a number${call === 'render' ? '' : ', a boolean'} or a secret`;
    return refuse({ message: `niwa.${call}: expected ${expected} for "${name}"`, mark: name });
  });
}

/** By the names that the template knows them by. */
export function secretsOf({ values }: Recipe): Map<string, Secret> {
  return new Map(
    Object.entries(values).flatMap(([name, value]) =>
      typeof value === 'object' ? [[name, { name: value.secret, from: value.from }] as const] : [],
    ),
  );
}

/** Stands for a secret on a screen. */
export const maskOf = (secret: string): string => `<secret:${secret}>`;

function spelt(value: Recipe['values'][string]): string | boolean {
  if (typeof value === 'object') return maskOf(value.secret);
  if (typeof value !== 'number') return value;
  // Loading the locale takes as long as a whole plan.
  if (Number.isSafeInteger(value) && !Object.is(value, -0)) return String(value);
  return value.toLocaleString('en', { useGrouping: false, maximumSignificantDigits: 21 });
}

/** A secret that is not among those `revealed` is masked. */
export function fillingsOf(recipe: Recipe, revealed?: ReadonlyMap<string, string>): Fillings {
  return new Map(
    Object.entries(recipe.values).map(([name, value]) => [
      name,
      revealed?.get(name) ?? spelt(value),
    ]),
  );
}

export function render(recipe: Recipe, fillings: Fillings = fillingsOf(recipe)): string {
  return fill(syntaxOf(recipe).parse(recipe.template), fillings);
}

/** Until it is rendered, a digest of the recipe stands in for that of the bytes, and matches none. */
export function unrendered({ template, values, file }: Recipe): string {
  const sorted = Object.entries(values).sort(([a], [b]) => (a < b ? -1 : 1));
  return sha256(`unrendered ${JSON.stringify([template, sorted, file !== undefined])}`);
}

/**
 * Without the right to read secrets, a file is taken to be as acknowledged while its recipe is. Otherwise
 * its digest is known only if all of its secrets are in age files.
 */
export async function rendered(
  vault: Vault,
  declaration: Declaration<Spec>,
  wanted: Recipe,
  acknowledged: Claim<Spec> | undefined,
  reveal: boolean | undefined,
): Promise<Declaration<Spec>> {
  const secrets = secretsOf(wanted);
  const context =
    [...secrets.values()].flatMap((secret) => vault.fingerprint(secret) ?? []).join(' ') ||
    undefined;
  const pieces = syntaxOf(wanted).parse(wanted.template);
  // One that only a section which is off has need not be read.
  const needed = layOut(pieces, fillingsOf(wanted)).flatMap(({ piece, on }) => {
    const secret = on && piece.type === 'value' && secrets.get(piece.name);
    return secret ? [[piece.name, secret] as const] : [];
  });
  const isWhole = reveal || needed.length === 0;
  const unchanged =
    sameValue(wanted, recipeOf(acknowledged)) && (acknowledged?.context ?? context) === context;
  if (unchanged && !isWhole) return { ...declaration, context, bytes: acknowledged?.bytes };
  const revealed = await readSecrets(vault, needed, reveal);
  if (!revealed) return { ...declaration, context };
  const content = fill(pieces, fillingsOf(wanted, revealed));
  return { ...declaration, ...(isWhole && { content }), context, bytes: sha256(content) };
}
