import { type Call, type Lock, listPart, oldCall, packageCall, pinOf } from '@niwa/kind';
import { type Machine, mergeResults } from '@niwa/model';
import * as z from 'zod';
import { TOOL } from './mise.ts';
import { cachedModule, MODULE } from './modules.ts';
import { PACKAGE } from './npm.ts';
import { RELEASE } from './releases.ts';

const REPO = String.raw`(?!\.\.?/)[\w.-]+/(?!\.\.?(@|$))[\w.-]+`;
const WORD = /^[^\s\0-][^\s\0]*$/;

const packageName = z
  .string()
  .regex(/^(@\w[\w.~-]*\/)?\w[\w.~-]*$/, 'a name such as "typescript" or "@scope/name"');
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
const tools = z
  .record(z.string(), z.string().regex(WORD, 'a version such as "22" or "latest"'))
  .refine(
    (table) => Object.keys(table).length > 0 && Object.keys(table).every((name) => WORD.test(name)),
    'a table of at least one tool = "version"',
  );

export function toolCalls(machine: Machine, lock: Lock): Call[] {
  return [
    packageCall({ name: 'npm.global', kind: PACKAGE, doc: 'Global npm packages.' }, packages),

    oldCall({
      name: 'mise.tool',
      type: '(tools: { [string]: string }) -> Result',
      doc: 'Tools that mise installs and makes active, each at the version that niwa.lock pins.',
      parameters: [tools],
      invoke: (scope, versions) => ({
        result: mergeResults(
          Object.entries(versions).map(([key, version]) =>
            scope.declare({ kind: TOOL, key, spec: { version } }),
          ),
        ),
      }),
    }),

    oldCall({
      name: 'github_release',
      type: '(options: { repo: string, bin: string?, asset: string? }) -> Result',
      doc: "A release's program in ~/.local/bin, as niwa.lock pins it. `asset` is a pattern that settles which download.",
      parameters: [
        z.strictObject({
          repo: z.string().regex(new RegExp(`^${REPO}$`), 'a name such as "owner/repo"'),
          bin: z
            .string()
            .regex(/^[^./\0][^/\0]*$/, "a program's name")
            .optional(),
          asset: z.string().min(1, 'a pattern').optional(),
        }),
      ],
      invoke: (scope, { repo, bin, asset }) => ({
        result: scope.declare({
          kind: RELEASE,
          key: repo,
          spec: { ...(bin && { bin }), ...(asset && { asset }) },
        }),
      }),
    }),

    oldCall({
      name: 'use',
      type: '(source: string) -> {}',
      doc: 'Runs a shared module, "github:owner/repo@ref", as niwa.lock pins it.',
      parameters: [
        z
          .string()
          .regex(
            new RegExp(`^github:${REPO}@[^\\s\\0-][^\\s\\0]*$`),
            'a source such as "github:owner/repo@v1"',
          ),
      ],
      async invoke(scope, source) {
        const [key, ref] = [
          source.slice(0, source.indexOf('@')),
          source.slice(source.indexOf('@') + 1),
        ];
        scope.declare({ kind: MODULE, key, spec: { ref } });
        const pin = pinOf(lock().use, key);
        const folder = cachedModule(machine, pin);
        if (pin && pin.ref !== ref)
          scope.warn(`the lock pins ${key} at ${pin.ref}, not ${ref}: run \`niwa update ${key}\``);
        if (folder) {
          await scope.load(key, folder);
        } else {
          scope.run.markPartial();
          if (scope.run.pass === 'check')
            scope.warn(`${key} is not ${pin ? 'fetched' : 'pinned'} yet, so it was not checked`);
        }
        return { table: {} };
      },
    }),
  ];
}
