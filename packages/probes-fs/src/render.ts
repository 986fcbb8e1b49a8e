import {
  type Call,
  isTable,
  oldCall,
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
  type Dict,
  field,
  isDict,
  type Kind,
  mapEntries,
  type Secret,
  sameValue,
  textField,
  type Value,
  type Vault,
} from '@niwa/model';
import * as z from 'zod';
import { sha256 } from './bases.ts';
import { bearsSecret } from './entry.ts';

const PLACEHOLDER = /\{(\w+)\}/g;

export const RENDER_TYPES = `-- Text that is put together only as it is written, so that a secret in it stays out of sight.
export type Rendered = { ["$niwa"]: "render" }`;

function secretIn(value: Value | undefined): Secret | undefined {
  const name = textField(value, 'secret');
  return name === undefined ? undefined : { name, from: textField(value, 'from') };
}

function filling(value: Value, name: string): Value {
  if (typeof value === 'string' || typeof value === 'number') return value;
  const [secret, from] = [textField(value, 'name'), textField(value, 'from')];
  if (apiValueName(value) === 'secret' && secret) return { secret, ...(from && { from }) };
  return refuse({
    message: `niwa.render: expected a string, a number or a secret for "${name}"`,
    mark: name,
  });
}

export const renderCall: Call = oldCall({
  name: 'render',
  type: '(template: string, values: { [string]: string | number | Secret }) -> Rendered',
  doc: 'Content for niwa.file, with each {name} in the template filled in.',
  parameters: [z.string(), z.custom<ScriptTable>(isTable, 'a table')],
  invoke(_scope, template, table) {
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

export function isRendered(claim: Claim | undefined): boolean {
  return isDict(field(claim?.spec, 'content'));
}

/** Until it is rendered, a digest of the recipe stands in for that of the bytes, and matches none. */
export function renderedClaim(handle: ScriptTable): { content: Dict; bytes: string } {
  const values = isTable(handle.values) ? mapEntries(handle.values, toValue) : {};
  const content = { template: String(handle.template), values };
  return { content, bytes: sha256(`unrendered ${JSON.stringify(content)}`) };
}

async function render(content: Value | undefined, vault: Vault): Promise<string> {
  const pieces = (textField(content, 'template') ?? '').split(PLACEHOLDER);
  let text = '';
  for (const [index, piece] of pieces.entries()) {
    const value = index % 2 === 0 ? piece : field(field(content, 'values'), piece);
    const secret = secretIn(value);
    if (secret) text += await vault.reveal(secret);
    else
      text +=
        typeof value === 'number'
          ? value.toLocaleString('en', { useGrouping: false, maximumSignificantDigits: 21 })
          : value;
  }
  return text;
}

/** Without the right to read secrets, a file is taken to be as acknowledged while its recipe is. */
export function resolveRendered(vault: Vault): NonNullable<Kind['read']['resolve']> {
  const resolve = async (
    declaration: Declaration,
    acknowledged: Claim | undefined,
    reveal: boolean,
  ): Promise<Declaration> => {
    const recipe = field(declaration.spec, 'content');
    const secrets = Object.values(field(recipe, 'values') ?? {}).flatMap(
      (value) => secretIn(value) ?? [],
    );
    const context =
      secrets.flatMap((secret) => vault.fingerprint(secret) ?? []).join(' ') || undefined;
    if (reveal || !bearsSecret(declaration)) {
      const content = await render(recipe, vault);
      return { ...declaration, content, context, bytes: sha256(content) };
    }
    const unchanged =
      sameValue(recipe, field(acknowledged?.spec, 'content')) &&
      (acknowledged?.context ?? context) === context;
    return { ...declaration, context, bytes: unchanged ? acknowledged?.bytes : declaration.bytes };
  };
  return (declaration, acknowledged, { reveal = false }) =>
    isRendered(declaration)
      ? resolve(declaration, acknowledged, reveal).then((declared) => ({ declared }))
      : { declared: declaration };
}
