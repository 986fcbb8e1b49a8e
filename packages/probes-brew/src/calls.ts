import { type Call, listPart, oldCall, packageCall, refuse } from '@niwa/kind';
import { type LazyResult, mergeResults } from '@niwa/model';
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

const one = z.strictObject({ name: packageName, optional: z.boolean().optional() });
const naming = <Table extends z.ZodType>(table: Table) =>
  z.preprocess(
    listPart,
    z.union([packageName, z.array(packageName), table], 'a name, a list of names, or { name = … }'),
  );
const packages = naming(one);

const formulae = packageCall(
  { name: 'brew.formula', kind: 'brew.formula', doc: 'Homebrew formulae.' },
  packages,
);

export const brewCalls: readonly Call[] = [
  oldCall({
    ...formulae,
    type: '(what: string | { string } | { name: string, optional: boolean?, link: boolean? }) -> Result & { Result }',
    parameters: [naming(one.extend({ link: z.boolean().optional() }))],
    invoke(scope, wanted) {
      if (typeof wanted === 'string' || !('link' in wanted) || wanted.link !== false)
        return formulae.invoke(scope, wanted);
      const { name: key, optional } = wanted;
      const spec = { link: false, ...(optional && { optional }) };
      return { result: scope.declare({ kind: 'brew.formula', key, spec, optional }) };
    },
  }),
  packageCall(
    {
      name: 'brew.cask',
      kind: 'brew.cask',
      doc: 'Homebrew casks. An app that is already there is adopted.',
    },
    packages,
  ),
  oldCall({
    name: 'brew.service',
    type: '(names: string | { name: string } | { string }) -> Result',
    doc: 'Formulae, each installed and started as a service.',
    parameters: [packages],
    invoke(scope, wanted) {
      if (typeof wanted === 'object' && 'name' in wanted && wanted.optional) {
        refuse({
          message: 'a service cannot be optional',
          remedy: 'Put it inside niwa.try.',
          mark: 'optional',
        });
      }
      const names =
        typeof wanted === 'object' && 'name' in wanted ? [wanted.name] : [wanted].flat();
      for (const key of names) scope.declare({ kind: 'brew.formula', key, spec: {} });
      return {
        result: mergeResults(
          names.map((key) => scope.declare({ kind: 'brew.service', key, spec: {} })),
        ),
      };
    },
  }),
  oldCall({
    name: 'mas.app',
    type: '(apps: { [string]: number }, options: { optional: boolean? }?) -> Result',
    doc: 'Apps from the App Store, each as its name = its id.',
    parameters: [
      z
        .record(z.string(), z.int().positive('an id above 0'))
        .refine((apps) => Object.keys(apps).length > 0, 'a table of at least one name = id'),
      z.strictObject({ optional: z.boolean().optional() }).optional(),
    ],
    invoke(scope, apps, { optional } = {}) {
      const declare = ([name, id]: [string, number]): LazyResult =>
        scope.declare({ kind: 'mas', key: String(id), spec: { name }, privileged: true, optional });
      return { result: mergeResults(Object.entries(apps).map(declare)) };
    },
  }),
  oldCall({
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
