import { basename, resolve } from 'node:path';
import { type Call, oldCall, perPass, refuse, type Scope, type ScriptTable } from '@niwa/kind';
import { below, type LazyResult, type Machine, mergeResults, parentOf } from '@niwa/model';
import * as z from 'zod';
import { sha256 } from './bases.ts';
import { bearsSecret, isExecutable, resolvePath, SELF } from './entry.ts';
import { isRenderHandle, renderCall, renderedClaim } from './render.ts';
import { inRepo, sourceFiles, statSource } from './sources.ts';
import { landsInRepo, realTarget } from './survey.ts';

const TARGET = /^(~\/|\/)[^\0]*$/;
const IN_REPO = /^@self(\/[^/\0]+)+\/*$/;
const climbs = (path: string): boolean => path.split('/').includes('..');
const trimmed = (path: string): string => path.replace(/(?<!^~?)\/+$/, '');

const target = z
  .string()
  .refine((path) => TARGET.test(path) && !climbs(path), 'a path from "~/" or "/" with no ".."');
const source = z
  .string()
  .refine((path) => IN_REPO.test(path) && !climbs(path), 'a path from "@self/" with no ".."')
  .transform(trimmed);
const anywhere = (pattern: RegExp, expected: string): z.ZodType<string> =>
  z
    .string()
    .refine(
      (path) => (path.startsWith(SELF) ? IN_REPO.test(path) && !climbs(path) : pattern.test(path)),
      expected,
    )
    .transform(trimmed);
const OCTAL = 'a string of octal digits such as "600"';
const mode = z
  .string(OCTAL)
  .regex(/^[0-7]{1,4}$/, OCTAL)
  .transform((digits) => Number.parseInt(digits, 8));
const content = z.custom<string | Uint8Array | ScriptTable>(
  (value) => typeof value === 'string' || value instanceof Uint8Array || isRenderHandle(value),
  'a string, or what niwa.render returns',
);

/** The key of a target that may be replaced, which the home folder and the root may not. */
function replaceable(machine: Machine, path: string): string {
  const key = machine.abbreviate(path);
  if (key !== '~' && key !== '/') return key;
  return refuse({
    message: `"${path}" is ${key === '~' ? 'the home folder' : 'the root'} itself, which cannot be replaced`,
    remedy: 'Name something inside it.',
    mark: path,
  });
}

/** niwa has to read a file again to see that it is right. */
function withMode(bits: number | undefined): { mode?: number } {
  if (bits === undefined) return {};
  if (bits & 0o400) return { mode: bits };
  return refuse({
    message: `mode "${bits.toString(8)}" would keep its owner, and so niwa, from reading it`,
    remedy: 'Give the owner the right to read, as in "600".',
    mark: 'mode',
  });
}

/** Whether a link's text, however it is spelt, comes round to the link itself. */
function leadsBack(machine: Machine, key: string, to: string): boolean {
  const link = realTarget(machine, key);
  const end = resolve(parentOf(link), to);
  return [
    `${machine.files.realPath(parentOf(end))}/${basename(end)}`,
    machine.files.realPath(end),
  ].some((path) => below(link, path) !== undefined);
}

function declareSource(
  machine: Machine,
  scope: Scope,
  path: string,
  from: string,
  bits: number | undefined,
): LazyResult {
  const results = sourceFiles(machine, from).map(({ suffix, stat }) =>
    scope.declare({
      kind: 'file',
      key: replaceable(machine, path + suffix),
      spec: {
        source: from + suffix,
        ...withMode(bits),
        ...(bits === undefined && isExecutable(stat.mode) && { executable: true }),
      },
      bytes: machine.files.digest(resolvePath(machine, from + suffix)),
      source: inRepo(from),
    }),
  );
  return mergeResults(results);
}

export function fileCalls(machine: Machine): Call[] {
  const exists = perPass((path) => machine.files.follow(resolvePath(machine, path)) !== undefined);
  return [
    renderCall,
    oldCall({
      name: 'file',
      type: '(target: string, options: { source: string?, content: (string | Rendered)?, mode: string? }) -> Result',
      doc: 'A file with this content, or a copy of a file or folder at a "@self/" path. A mode looks like "600".',
      parameters: [
        target,
        z.strictObject({
          source: source.optional(),
          content: content.optional(),
          mode: mode.optional(),
        }),
      ],
      invoke(scope, path, options) {
        if (options.source !== undefined && options.content === undefined) {
          return { result: declareSource(machine, scope, path, options.source, options.mode) };
        }
        if (options.content === undefined || options.source !== undefined) {
          refuse({
            message: 'niwa.file takes exactly one of "source" and "content"',
            remedy: 'Write { source = "@self/files/name" } or { content = "text" }.',
          });
        }
        const { content, bytes } = isRenderHandle(options.content)
          ? renderedClaim(options.content)
          : { content: options.content, bytes: sha256(options.content) };
        const result = scope.declare({
          kind: 'file',
          key: replaceable(machine, path),
          spec: {
            content,
            ...withMode(options.mode ?? (bearsSecret({ spec: { content } }) ? 0o600 : undefined)),
          },
          bytes,
        });
        return { result };
      },
    }),

    oldCall({
      name: 'link',
      type: '(target: string, options: { to: string }) -> Result',
      doc: 'A symbolic link, to the repo ("@self/…") or anywhere else.',
      parameters: [
        target,
        z.strictObject({
          to: anywhere(/^(~|\.\.?)?\/[^\0]*$/, 'a path from "@self/", "~/", "/", "./" or "../"'),
        }),
      ],
      invoke(scope, path, { to }) {
        const intoRepo = to.startsWith(SELF);
        if (intoRepo) statSource(machine, to);
        const key = replaceable(machine, path);
        const context = resolvePath(machine, to);
        // Through an older link into the repo it only seems so, and the plan names that link.
        if (leadsBack(machine, key, context) && !landsInRepo(machine, key)) {
          refuse({ message: `${key} would be a link to itself`, mark: 'to' });
        }
        const source = intoRepo ? inRepo(to) : undefined;
        return { result: scope.declare({ kind: 'link', key, spec: { to }, context, source }) };
      },
    }),

    oldCall({
      name: 'directory',
      type: '(target: string, options: { mode: string? }?) -> Result',
      doc: 'A folder. It does not own its contents.',
      parameters: [target, z.strictObject({ mode: mode.optional() }).optional()],
      invoke(scope, path, options) {
        const spec = { directory: true, ...withMode(options?.mode) };
        return {
          result: scope.declare({ kind: 'directory', key: replaceable(machine, path), spec }),
        };
      },
    }),

    oldCall({
      name: 'exists',
      type: '(path: string) -> boolean',
      doc: 'Whether there is something at a path from "~/", "/" or "@self/".',
      parameters: [anywhere(TARGET, 'a path from "~/", "/" or "@self/"')],
      // The repo is the same on a new machine, so only questions about the machine are imagined.
      invoke: ({ run }, path) =>
        path.startsWith(SELF)
          ? machine.files.follow(resolvePath(machine, path)) !== undefined
          : exists(run, path),
    }),
  ];
}
