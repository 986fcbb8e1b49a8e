import { asList, type Call, defineCall, listPart, packageShapes, type Reply } from '@niwa/kind';
import * as z from 'zod';
import { SEGMENT } from '../homebrew/names.ts';
import type { PackageType } from './package.ts';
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
  return packageShapes(name, table, listPart);
}

/** These overwrite what is there, or install something else. brew takes the start of an option for it. */
const BARRED =
  '--force --overwrite --adopt --zap --cask --formula --only-dependencies --dry-run --interactive --debug --ask --help';
export const isBarred = (arg: string): boolean =>
  BARRED.split(' ').some((flag) =>
    flag.startsWith(arg.replace(/=.*|(?<=^--(cask|formula))[se]$/is, '').toLowerCase()),
  );

const arg = z
  .string()
  .regex(/^--[a-z][^\0]*$/i, 'an option of `brew install`, such as "--HEAD"')
  .refine((each) => !isBarred(each), 'an option that only says how to install it');
const cask = onePackage.extend({ args: z.preprocess(asList, z.array(arg)).optional() });
const formula = cask.extend({ link: z.boolean().optional() });

function callFor(
  type: PackageType,
  table: z.ZodType<z.output<typeof formula>>,
  doc: string,
): Call<Spec> {
  return defineCall({
    name: KINDS[type],
    doc,
    parameters: () => ({ what: naming(table) }),
    returns: 'Result & { Result }',
    invoke(scope, { what }) {
      const declare = ({ name: key, optional, link, args }: z.output<typeof formula>): Reply => {
        const spec = {
          ...(optional && { optional }),
          ...(link !== undefined && { link }),
          ...(args?.length && { args }),
        };
        return { result: scope.declare({ kind: KINDS[type], key, spec, optional }) };
      };
      if (typeof what === 'string') return declare({ name: what });
      return 'name' in what ? declare(what) : what.map((each) => declare({ name: each }));
    },
  });
}

export const CALLS: Readonly<Record<PackageType, Call<Spec>>> = {
  formula: callFor(
    'formula',
    formula,
    'A Homebrew formula, or a list, which gives a list of results. One written as `{ name = "jq", optional = true }` may fail without stopping the run. It also takes `link`, and `args` for `brew install`.',
  ),
  cask: callFor(
    'cask',
    cask,
    'A Homebrew cask, or a list, or one with `optional` or `args`, as for a formula. An app that is already there is adopted.',
  ),
};
