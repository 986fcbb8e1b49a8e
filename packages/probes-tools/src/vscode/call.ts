import { type Call, defineCall, eachPackage, packageShapes } from '@niwa/kind';
import type { Form } from '@niwa/model';
import * as z from 'zod';
import { EDITOR_NAMES, editorOf, idOf, keyOf } from './editors.ts';

export const NAME = 'vscode.extension';

// An editor takes a name that ends in .vsix for a file.
const name = z
  .string()
  .regex(
    /^[a-z\d][a-z\d-]*\.(?!(.*\.)?vsix$)\w[\w.-]*$/i,
    'an id such as "rust-lang.rust-analyzer"',
  );

export const extensionCall: Call = defineCall({
  name: NAME,
  doc: 'Extensions of VS Code, in the same three shapes as a formula. `editor` is `"cursor"`, `"codium"`, `"code-insiders"` or `"code-server"`.',
  parameters: () => ({
    what: packageShapes(name, z.strictObject({ name, optional: z.boolean().optional() })),
    options: z.strictObject({ editor: z.enum(EDITOR_NAMES).optional() }).optional(),
  }),
  returns: 'Result & { Result }',
  invoke: (scope, { what, options }) =>
    eachPackage(what, ({ name: id, optional }) =>
      scope.declare({ kind: NAME, key: keyOf(options?.editor ?? 'code', id), spec: {}, optional }),
    ),
});

export function form(key: string): Form {
  const editor = editorOf(key);
  return {
    call: NAME,
    args: [],
    item: idOf(key),
    ...(editor !== 'code' && { options: { editor } }),
  };
}
