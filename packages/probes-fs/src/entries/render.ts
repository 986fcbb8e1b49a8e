import { sha256 } from '@niwa/files';
import {
  type Call,
  defineCall,
  inLuau,
  isTable,
  refuse,
  type ScriptTable,
  toReply,
  toValue,
} from '@niwa/kind';
import {
  apiValue,
  apiValueName,
  type Claim,
  type Declaration,
  isDict,
  mapEntries,
  type Secret,
  sameValue,
  textField,
  type Value,
  type Vault,
} from '@niwa/model';
import * as z from 'zod';
import { isRecipe, type Recipe, recipeOf, type Spec } from './spec.ts';

const PLACEHOLDER = /\{(\w+)\}/g;

export const RENDER_TYPES = `-- Text that is put together only as it is written, so that a secret in it stays out of sight.
export type Rendered = { ["$niwa"]: "render" }`;

type Filling = Recipe['values'][string];

function secretIn(value: Filling | undefined): Secret | undefined {
  return typeof value === 'object' ? { name: value.secret, from: value.from } : undefined;
}

function filling(value: Value, name: string): Filling {
  if (typeof value === 'string' || typeof value === 'number') return value;
  const [secret, from] = [textField(value, 'name'), textField(value, 'from')];
  if (apiValueName(value) === 'secret' && secret) return { secret, ...(from && { from }) };
  return refuse({
    message: `niwa.render: expected a string, a number or a secret for "${name}"`,
    mark: name,
  });
}

export const renderCall: Call<Spec> = defineCall({
  name: 'render',
  doc: "A file's `content`, with each `{name}` in the template filled in by a string, a number or a secret.",
  parameters: {
    template: z.string(),
    values: inLuau(
      '{ [string]: string | number | Secret }',
      z.custom<ScriptTable>(isTable, 'a table'),
    ),
  },
  returns: 'Rendered',
  invoke(_scope, { template, values: table }) {
    const values = mapEntries(table, (value, name) => filling(toValue(value, name), name));
    const pieces = template.split(PLACEHOLDER);
    if (pieces.some((piece) => piece.includes('{')) || pieces.at(-1)?.includes('}')) {
      refuse({
        message: 'niwa.render: the template has a brace that is not part of a {name}',
        remedy: 'Pass the brace in as a value.',
      });
    }
    const unfilled = pieces.find((name, index) => index % 2 === 1 && !Object.hasOwn(values, name));
    if (unfilled)
      refuse({ message: `niwa.render: there is no value for {${unfilled}}`, mark: unfilled });
    return toReply({ ...apiValue('render'), template, values });
  },
});

export function isRenderHandle(value: unknown): value is ScriptTable {
  return isDict(value) && apiValueName(value) === 'render';
}

/** Until it is rendered, a digest of the recipe stands in for that of the bytes, and matches none. */
export function renderedClaim(handle: ScriptTable): { content: Recipe; bytes: string } {
  const values = isTable(handle.values) ? mapEntries(handle.values, toValue) : {};
  const content = { template: handle.template, values };
  if (!isRecipe(content))
    refuse({ message: 'this is not what niwa.render returned', mark: 'content' });
  return { content, bytes: sha256(`unrendered ${JSON.stringify(content)}`) };
}

async function render({ template, values }: Recipe, vault: Vault): Promise<string> {
  let text = '';
  for (const [index, piece] of template.split(PLACEHOLDER).entries()) {
    const value = index % 2 === 0 ? piece : values[piece];
    const secret = secretIn(value);
    if (secret) text += await vault.reveal(secret);
    else if (typeof value === 'number')
      text += value.toLocaleString('en', { useGrouping: false, maximumSignificantDigits: 21 });
    else text += value;
  }
  return text;
}

/** Without the right to read secrets, a file is taken to be as acknowledged while its recipe is. */
export async function rendered(
  vault: Vault,
  declaration: Declaration<Spec>,
  wanted: Recipe,
  acknowledged: Claim<Spec> | undefined,
  reveal: boolean | undefined,
): Promise<Declaration<Spec>> {
  const secrets = Object.values(wanted.values).flatMap((value) => secretIn(value) ?? []);
  const context =
    secrets.flatMap((secret) => vault.fingerprint(secret) ?? []).join(' ') || undefined;
  if (reveal || secrets.length === 0) {
    const content = await render(wanted, vault);
    return { ...declaration, content, context, bytes: sha256(content) };
  }
  const unchanged =
    sameValue(wanted, recipeOf(acknowledged)) && (acknowledged?.context ?? context) === context;
  return { ...declaration, context, bytes: unchanged ? acknowledged?.bytes : declaration.bytes };
}
