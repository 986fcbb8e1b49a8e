import { type Call, defineCall, ITEMS, isTable, type Reply } from '@niwa/model';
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

/** A table with a list part is a list of names, whatever else it holds. */
const packages = z.preprocess(
  (value) => (isTable(value) && value[ITEMS]?.length ? value[ITEMS] : value),
  z.union(
    [
      packageName,
      z.array(packageName),
      z.strictObject({ name: packageName, optional: z.boolean().optional() }),
    ],
    'a name, a list of names, or { name = … }',
  ),
);

export const BREW_TYPES = `-- One package, one that may fail, or a list of them.
export type Packages = ((name: string) -> Result)
  & ((package: { name: string, optional: boolean? }) -> Result)
  & ((names: { string }) -> { Result })`;

function packageCall(kind: string, doc: string): Call {
  return defineCall({
    name: kind,
    type: 'Packages',
    doc,
    parameters: [packages],
    invoke(scope, wanted) {
      const declare = (key: string, optional?: boolean): Reply => ({
        result: scope.declare({ kind, key, spec: optional ? { optional } : {}, optional }),
      });
      if (typeof wanted === 'string') return declare(wanted);
      if (Array.isArray(wanted)) return wanted.map((name) => declare(name));
      return declare(wanted.name, wanted.optional);
    },
  });
}

export const brewCalls: readonly Call[] = [
  packageCall('brew.formula', 'Homebrew formulae.'),
  packageCall('brew.cask', 'Homebrew casks. An app that is already there is adopted.'),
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
