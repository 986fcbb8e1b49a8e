import { type Change, type Machine, type Sides, sameValue, type Vault } from '@niwa/model';
import {
  type Entry,
  formatMode,
  MOST_TEXT_BYTES,
  resolvePath,
  type Shape,
  shapeOf,
} from './entry.ts';
import { isFullFolder } from './put-back.ts';
import { render, unrendered } from './recipe.ts';
import { bearsSecret, recipeOf } from './spec.ts';

export function describeShape(machine: Machine, shape: Shape): string {
  const mode =
    'mode' in shape && shape.mode !== undefined ? `, mode ${formatMode(shape.mode)}` : '';
  switch (shape.type) {
    case 'file': {
      const executable = shape.executable && mode === '' ? ', executable' : '';
      return `a file, sha256 ${shape.digest.slice(0, 12)}${mode}${executable}`;
    }
    case 'link':
      return `a link to ${machine.abbreviate(shape.to)}`;
    case 'directory':
      return `a directory${mode}`;
    case 'other':
      return 'neither a file, a link nor a directory';
    case 'nothing':
      return 'nothing there';
  }
}

export function summarise(machine: Machine, change: Change<Entry>): string {
  const { declared, actual, acknowledged } = change;
  const wanted = shapeOf(machine, declared);
  if (!actual) {
    const source = declared.spec.source ?? recipeOf(declared)?.file;
    if (wanted.type === 'file')
      return source ? `from ${source}` : `from its ${recipeOf(declared) ? 'template' : 'content'}`;
    const to = declared.spec.to;
    return to ? `to ${to}` : describeShape(machine, wanted);
  }
  if (actual.spec.spelling && actual.inherited) return `in place of ${actual.spec.spelling}`;
  const found = shapeOf(machine, actual);
  const isAsAcknowledged = actual.bytes !== undefined && actual.bytes === acknowledged?.bytes;
  if (found.type === 'link' && wanted.type === 'link') {
    return `${describeShape(machine, found)}, not to ${machine.abbreviate(wanted.to)}`;
  }
  if (found.type !== wanted.type) {
    const removes = wanted.type === 'nothing';
    if (actual.inherited)
      return `${removes ? 'remove' : 'in place of'} the ${found.type} that niwa made`;
    if (isFullFolder(machine, declared.key, actual))
      return 'a folder with things in it is in the way; move it aside';
    const what =
      found.type === 'link'
        ? describeShape(machine, found)
        : `a ${found.type.replace('other', 'special file')}`;
    if (removes) return `archive and remove ${what}`;
    return isAsAcknowledged ? `in place of ${what}` : `${what} is in the way`;
  }
  if (actual.bytes !== declared.bytes) {
    const isSameRecipe = sameValue(recipeOf(declared), recipeOf(acknowledged));
    if (isAsAcknowledged && isSameRecipe && bearsSecret(declared)) return 'a secret has changed';
    const recipe = recipeOf(declared);
    if (!isAsAcknowledged && recipe && declared.bytes === unrendered(recipe))
      return 'not compared, as only an apply reads its secrets';
    return actual.secret && !recipe
      ? 'the content differs, and is not shown'
      : 'the content differs';
  }
  if ('mode' in wanted && wanted.mode !== undefined) {
    return `mode ${formatMode(actual.stat.mode)} → ${formatMode(wanted.mode)}`;
  }
  return declared.spec.executable ? 'becomes executable' : 'stops being executable';
}

export async function sides(
  machine: Machine,
  vault: Vault | undefined,
  { key, declared, actual, acknowledged }: Change<Entry>,
): Promise<Sides | undefined> {
  if (actual && actual.stat.type !== 'file') return undefined;
  const recipe = recipeOf(declared);
  if (actual && (actual.secret || bearsSecret(declared))) {
    if (!recipe || !vault) return undefined;
    const { maskedTexts } = await import('./live-rendering.ts');
    const [live, wanted] = await maskedTexts(machine, vault, recipe, { key, actual, acknowledged });
    return { actual: Buffer.from(live), declared: Buffer.from(wanted), masked: true };
  }
  if (declared.bytes === undefined && !declared.spec.absent) return undefined;
  const read = (path: string): Uint8Array | undefined =>
    (machine.files.follow(path)?.size ?? 0) > MOST_TEXT_BYTES
      ? undefined
      : machine.files.read(path);
  const source = declared.spec.source;
  return {
    actual: actual ? read(machine.locate(key)) : new Uint8Array(),
    declared: source
      ? read(resolvePath(machine, source))
      : Buffer.from(recipe ? render(recipe) : inlineContent(declared)),
  };
}

export function inlineContent({ spec }: Change<Entry>['declared']): string | Uint8Array {
  const content = spec.content;
  return typeof content === 'string' || content instanceof Uint8Array ? content : '';
}
