import { type Call, defineCall, listPart, packageCall } from '@niwa/kind';
import * as z from 'zod';
import { SEGMENT } from '../homebrew/names.ts';
import type { PackageType } from './shelf.ts';
import type { Spec } from './spec.ts';

/** The name of each kind, which is also that of its call. */
export const KINDS = { formula: 'brew.formula', cask: 'brew.cask' } as const;

const name = z
  .string()
  .regex(
    new RegExp(`^(${SEGMENT}/${SEGMENT}/)?${SEGMENT}$`),
    'a name such as "jq" or "user/tap/name"',
  );

export const onePackage = z.strictObject({ name, optional: z.boolean().optional() });

/** A name, a list of names, or this table. */
export function naming<Table>(table: z.ZodType<Table>): z.ZodType<string | string[] | Table> {
  const forms = z.union([name, z.array(name), table], 'a name, a list of names, or { name = … }');
  return z.preprocess(listPart, forms);
}

const plainCall = (type: PackageType, doc: string): Call =>
  packageCall({ name: KINDS[type], kind: KINDS[type], doc }, naming(onePackage));

const linked = plainCall(
  'formula',
  'A Homebrew formula, or a list, which gives a list of results. One written as ' +
    '`{ name = "jq", optional = true }` may fail without stopping the run, and one with ' +
    '`link = false` need not be linked.',
);

export const CALLS: Readonly<Record<PackageType, Call<Spec>>> = {
  formula: defineCall({
    name: linked.name,
    doc: linked.doc,
    parameters: { what: naming(onePackage.extend({ link: z.boolean().optional() })) },
    returns: 'Result & { Result }',
    invoke(scope, { what }) {
      if (typeof what === 'string' || !('link' in what) || what.link !== false)
        return linked.invoke(scope, what);
      const { name: key, optional } = what;
      const spec = { link: false, ...(optional && { optional }) };
      return { result: scope.declare({ kind: KINDS.formula, key, spec, optional }) };
    },
  }),
  cask: plainCall(
    'cask',
    'A Homebrew cask, or a list, or one that is `optional`, as for a formula. An app that is already there is adopted.',
  ),
};
