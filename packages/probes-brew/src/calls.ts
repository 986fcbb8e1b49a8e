import {
  type Call,
  defineCall,
  type LazyResult,
  listPart,
  mergeResults,
  packageCall,
  refuse,
} from '@niwa/model';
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
  defineCall({
    name: 'mas.app',
    type: '(apps: { [string]: number }) -> Result',
    doc: 'Apps from the App Store, each as its name = its id.',
    parameters: [
      z
        .record(z.string(), z.int().positive('an id above 0'))
        .refine((apps) => Object.keys(apps).length > 0, 'a table of at least one name = id'),
    ],
    invoke(scope, apps) {
      const declare = ([name, id]: [string, number]): LazyResult =>
        scope.declare({ kind: 'mas', key: String(id), spec: { name }, privileged: true });
      return { result: mergeResults(Object.entries(apps).map(declare)) };
    },
  }),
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
