import { basename, resolve } from 'node:path';
import { sha256 } from '@niwa/files';
import {
  type Call,
  defineCall,
  inLuau,
  perPass,
  refuse,
  type Scope,
  type ScriptTable,
} from '@niwa/kind';
import { below, type LazyResult, type Machine, mergeResults, parentOf } from '@niwa/model';
import * as z from 'zod';
import { isExecutable, resolvePath, SELF } from './entry.ts';
import { isRenderHandle, renderCall, renderedClaim } from './render.ts';
import { inRepo, sourceFiles, statSource } from './sources.ts';
import type { Spec } from './spec.ts';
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
const content = inLuau(
  'string | Rendered',
  z.custom<string | Uint8Array | ScriptTable>(
    (value) => typeof value === 'string' || value instanceof Uint8Array || isRenderHandle(value),
    'a string, or what niwa.render returns',
  ),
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
  try {
    const link = realTarget(machine, key);
    const end = resolve(parentOf(link), to);
    const ends = [
      `${machine.files.realPath(parentOf(end))}/${basename(end)}`,
      machine.files.realPath(end),
    ];
    // Through an older link into the repo it only seems so, and the plan names that link.
    return ends.some((path) => below(link, path) !== undefined) && !landsInRepo(machine, key);
  } catch {
    // A path that cannot be followed is for the plan to report.
    return false;
  }
}

const PREFERENCES =
  /^~?\/Library\/(Containers\/[^/]+\/Data\/Library\/)?Preferences\/(ByHost\/)?[^/]+\.plist$/i;

function warnOfPreferences(machine: Machine, scope: Scope<Spec>, path: string): void {
  if (!PREFERENCES.test(machine.abbreviate(path))) return;
  scope.warn(
    `macOS serves ${path} from memory, and will ignore or overwrite the file; declare its keys with niwa.defaults`,
  );
}

function declareSource(
  machine: Machine,
  scope: Scope<Spec>,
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

export function fileCalls(machine: Machine): Call<Spec>[] {
  const exists = perPass((path) => machine.files.follow(resolvePath(machine, path)) !== undefined);
  return [
    renderCall,
    defineCall({
      name: 'file',
      doc: 'A file with this `content`, or a copy of the file or folder at a `@self/` path, as `source`.',
      parameters: {
        target,
        options: z.strictObject({
          source: source.optional(),
          content: content.optional(),
          mode: mode.optional(),
        }),
      },
      invoke(scope, { target: path, options }) {
        warnOfPreferences(machine, scope, path);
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
            ...withMode(options.mode),
          },
          bytes,
        });
        return { result };
      },
    }),

    defineCall({
      name: 'link',
      doc: 'A symbolic link to a path from `@self/`, `~/`, `/`, `./` or `../`.',
      parameters: {
        target,
        options: z.strictObject({
          to: anywhere(/^(~|\.\.?)?\/[^\0]*$/, 'a path from "@self/", "~/", "/", "./" or "../"'),
        }),
      },
      invoke(scope, { target: path, options: { to } }) {
        warnOfPreferences(machine, scope, path);
        const intoRepo = to.startsWith(SELF);
        if (intoRepo) statSource(machine, to);
        const key = replaceable(machine, path);
        const context = resolvePath(machine, to);
        if (leadsBack(machine, key, context)) {
          refuse({ message: `${key} would be a link to itself`, mark: 'to' });
        }
        const source = intoRepo ? inRepo(to) : undefined;
        return { result: scope.declare({ kind: 'link', key, spec: { to }, context, source }) };
      },
    }),

    defineCall({
      name: 'directory',
      doc: 'A folder. It does not own its contents.',
      parameters: { target, options: z.strictObject({ mode: mode.optional() }).optional() },
      invoke(scope, { target: path, options }) {
        const spec = { directory: true, ...withMode(options?.mode) };
        return {
          result: scope.declare({ kind: 'directory', key: replaceable(machine, path), spec }),
        };
      },
    }),

    defineCall({
      name: 'exists',
      doc: 'Whether there is something at a path from `~/`, `/` or `@self/`.',
      parameters: { path: anywhere(TARGET, 'a path from "~/", "/" or "@self/"') },
      returns: 'boolean',
      // The repo is the same on a new machine, so only questions about the machine are imagined.
      invoke: ({ run }, { path }) =>
        path.startsWith(SELF)
          ? machine.files.follow(resolvePath(machine, path)) !== undefined
          : exists(run, path),
    }),
  ];
}
