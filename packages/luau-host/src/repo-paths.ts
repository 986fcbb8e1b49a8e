import { ITEMS, isTable, type ScriptValue } from '@niwa/kind';
import type { Diagnostic } from '@niwa/model';
import type * as z from 'zod';

export const SELF = '@self/';
const REPO_PATH = /@self\/[^\s"'`;&|()<>]*/;

export const REPO_PATH_REMEDY: string =
  'To use a file of the repo, give it to niwa.file as "source" or "template", or to niwa.run as "script". niwa.render and "content" take the text itself.';

interface Mention {
  readonly path: string;
  /** The whole value, with this one path under another alias. */
  readonly otherwise: ScriptValue;
}

function mentionsIn(value: ScriptValue): Mention[] {
  if (typeof value === 'string') {
    const path = REPO_PATH.exec(value)?.[0];
    return path ? [{ path, otherwise: value.replace(SELF, '@other/') }] : [];
  }
  if (!isTable(value)) return [];
  const items = value[ITEMS] ?? [];
  const changed = (named: object, list: readonly ScriptValue[]): ScriptValue =>
    Object.defineProperty({ ...value, ...named }, ITEMS, { value: list });
  return [
    ...Object.entries(value).flatMap(([name, part]) =>
      mentionsIn(part).map(({ path, otherwise }) => ({
        path,
        otherwise: changed({ [name]: otherwise }, items),
      })),
    ),
    ...items.flatMap((part, index) =>
      mentionsIn(part).map(({ path, otherwise }) => ({
        path,
        otherwise: changed({}, items.with(index, otherwise)),
      })),
    ),
  ];
}

function accepts(schema: z.ZodType | undefined, value: ScriptValue): boolean {
  return schema?.safeParse(value).success ?? true;
}

/**
 * A warning for each repo path that a call takes for plain text. A parameter that resolves "@self/"
 * accepts no other alias, so its schema is enough to tell, and no call has to say.
 */
export function unresolvedRepoPaths(
  args: readonly ScriptValue[],
  schemas: readonly z.ZodType[],
): Diagnostic[] {
  return args.flatMap((argument, index) =>
    mentionsIn(argument)
      .filter(({ otherwise }) => accepts(schemas[index], otherwise))
      .map(({ path }) => ({
        message: `"${path}" is only text here, and does not lead to the config repo`,
        remedy: REPO_PATH_REMEDY,
        mark: path,
      })),
  );
}
