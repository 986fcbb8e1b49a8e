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
import { apiValue, apiValueName, isDict, mapEntries } from '@niwa/model';
import * as z from 'zod';
import { INLINE_SYNTAX, mistakesIn } from '../template/syntax.ts';
import { valuesIn } from './recipe.ts';
import { isRecipe, type Recipe, type Spec } from './spec.ts';

export const RENDER_TYPES = `-- Text that is put together only as it is written, so that a secret in it stays out of sight.
export type Rendered = { ["$niwa"]: "render" }`;

export const renderCall: Call<Spec> = defineCall({
  name: 'render',
  doc: "A file's `content`, with each `{name}` in the template filled in by a string, a number or a secret.",
  parameters: () => ({
    template: z.string(),
    values: inLuau(
      '{ [string]: string | number | Secret }',
      z.custom<ScriptTable>(isTable, 'a table'),
    ),
  }),
  returns: 'Rendered',
  invoke(_scope, { template, values: table }) {
    const values = valuesIn(table, 'render');
    const pieces = INLINE_SYNTAX.parse(template);
    if (INLINE_SYNTAX.spell(pieces) === undefined) {
      refuse({
        message: 'niwa.render: the template has a brace that is not part of a {name}',
        remedy:
          'Pass the brace in as a value, or give niwa.file a `template`, whose braces are text.',
      });
    }
    const unfilled = mistakesIn(pieces, new Set(Object.keys(values)))[0]?.tag.name;
    if (unfilled)
      refuse({ message: `niwa.render: there is no value for {${unfilled}}`, mark: unfilled });
    return toReply({ ...apiValue('render'), template, values });
  },
});

export function isRenderHandle(value: unknown): value is ScriptTable {
  return isDict(value) && apiValueName(value) === 'render';
}

export function recipeIn(handle: ScriptTable): Recipe {
  const values = isTable(handle.values) ? mapEntries(handle.values, toValue) : {};
  const recipe = { template: handle.template, values };
  if (isRecipe(recipe)) return recipe;
  return refuse({ message: 'this is not what niwa.render returned', mark: 'content' });
}
