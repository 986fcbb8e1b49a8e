import type { Change, Machine, Sides } from '@niwa/model';
import { type Entry, formatMode, resolvePath, type Shape, shapeOf } from './entry.ts';
import { isFullFolder } from './put-back.ts';
import { recipeOf } from './spec.ts';

const MOST_DIFF_BYTES = 4 * 1024 * 1024;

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
  }
}

export function summarise(machine: Machine, { declared, actual }: Change<Entry>): string {
  const wanted = shapeOf(machine, declared);
  if (!actual) {
    const source = declared.spec.source;
    if (wanted.type === 'file')
      return source ? `from ${source}` : `from its ${recipeOf(declared) ? 'template' : 'content'}`;
    const to = declared.spec.to;
    return to ? `to ${to}` : describeShape(machine, wanted);
  }
  const found = shapeOf(machine, actual);
  if (found.type === 'link' && wanted.type === 'link') {
    return `${describeShape(machine, found)}, not to ${machine.abbreviate(wanted.to)}`;
  }
  if (found.type !== wanted.type) {
    if (actual.inherited) return `in place of the ${found.type} that niwa made`;
    if (isFullFolder(machine, declared.key, actual))
      return 'a folder with things in it is in the way; move it aside';
    return `${found.type === 'link' ? describeShape(machine, found) : `a ${found.type.replace('other', 'special file')}`} is in the way`;
  }
  if (actual.bytes !== declared.bytes) {
    return recipeOf(declared) || actual.secret
      ? 'the content differs, and is not shown'
      : 'the content differs';
  }
  if ('mode' in wanted && wanted.mode !== undefined) {
    return `mode ${formatMode(actual.stat.mode)} → ${formatMode(wanted.mode)}`;
  }
  return declared.spec.executable ? 'becomes executable' : 'stops being executable';
}

export function sides(
  machine: Machine,
  { key, declared, actual }: Change<Entry>,
): Sides | undefined {
  if (recipeOf(declared) || actual?.secret) return undefined;
  if (declared.bytes === undefined || (actual && actual.stat.type !== 'file')) return undefined;
  const read = (path: string): Uint8Array | undefined =>
    (machine.files.follow(path)?.size ?? 0) > MOST_DIFF_BYTES
      ? undefined
      : machine.files.read(path);
  const source = declared.spec.source;
  return {
    actual: actual ? read(machine.locate(key)) : new Uint8Array(),
    declared: source ? read(resolvePath(machine, source)) : Buffer.from(inlineContent(declared)),
  };
}

export function inlineContent({ spec }: Change<Entry>['declared']): string | Uint8Array {
  const content = spec.content;
  return typeof content === 'string' || content instanceof Uint8Array ? content : '';
}
