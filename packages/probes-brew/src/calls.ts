import { type Call, defineCall, listPart, packageCall } from '@niwa/model';
import * as z from 'zod';

const SEGMENT = String.raw`[^\s\0/.-][^\s\0/]*`;
const packageName = z
  .string()
  .regex(
    new RegExp(`^(${SEGMENT}/${SEGMENT}/)?${SEGMENT}$`),
    'a name such as "jq" or "user/tap/name"',
  );
const tapName = z
  .string()
  .regex(new RegExp(`^${SEGMENT}/${SEGMENT}$`), 'a name such as "user/tap"');

const packages = z.preprocess(
  listPart,
  z.union(
    [
      packageName,
      z.array(packageName),
      z.strictObject({ name: packageName, optional: z.boolean().optional() }),
    ],
    'a name, a list of names, or { name = … }',
  ),
);

export const brewCalls: readonly Call[] = [
  packageCall({ name: 'brew.formula', kind: 'brew.formula', doc: 'Homebrew formulae.' }, packages),
  packageCall(
    {
      name: 'brew.cask',
      kind: 'brew.cask',
      doc: 'Homebrew casks. An app that is already there is adopted.',
    },
    packages,
  ),
  defineCall({
    name: 'brew.tap',
    type: '(name: string, options: { url: string?, trusted: boolean? }?) -> Result',
    doc: 'A Homebrew tap. Its packages go by their short names only if it is trusted.',
    parameters: [
      tapName,
      z
        .strictObject({
          url: z
            .string()
            .regex(/^[^\s\0-][^\0\n]*$/, 'an address that git can clone')
            .optional(),
          trusted: z.boolean().optional(),
        })
        .optional(),
    ],
    invoke(scope, key, { url, trusted } = {}) {
      const spec = { ...(url && { url }), ...(trusted && { trusted }) };
      return { result: scope.declare({ kind: 'brew.tap', key, spec }) };
    },
  }),
];
