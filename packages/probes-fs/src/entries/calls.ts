import { basename, resolve } from 'node:path';
import { type Call, defineCall, perPass, refuse } from '@niwa/kind';
import { mode, replaceable, TARGET, target, withMode } from '@niwa/kind/targets';
import { below, type Machine, parentOf } from '@niwa/model';
import * as z from 'zod';
import { resolvePath, SELF } from './entry.ts';
import type { ExistsAnswers } from './exists.ts';
import { fileCall } from './file-call.ts';
import { Placeholders, warnOfPlaceholders } from './placeholders.ts';
import { renderCall } from './render.ts';
import { inRepo, statSource } from './sources.ts';
import type { Spec } from './spec.ts';
import { landsInRepo, realTarget } from './survey.ts';
import { anywhere, warnOfPreferences } from './targets.ts';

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

export function fileCalls(machine: Machine, answers: ExistsAnswers): Call<Spec>[] {
  const isThere = (path: string, type?: string): boolean => {
    const found = answers.typeAt(path);
    return found !== null && (type ?? found) === found;
  };
  const exists = {
    anything: perPass(isThere),
    file: perPass((path) => isThere(path, 'file')),
    directory: perPass((path) => isThere(path, 'directory')),
  };
  return [
    renderCall,
    fileCall(machine),

    defineCall({
      name: 'link',
      doc: 'A symbolic link to a path from `@self/`, `~/`, `/`, `./` or `../`.',
      parameters: () => ({
        target,
        options: z.strictObject({
          to: anywhere(/^(~|\.\.?)?\/[^\0]*$/, 'a path from "@self/", "~/", "/", "./" or "../"'),
        }),
      }),
      invoke(scope, { target: path, options: { to } }) {
        warnOfPreferences(machine, scope, path);
        const intoRepo = to.startsWith(SELF);
        const placeholder = intoRepo && new Placeholders(machine).of(to, statSource(machine, to));
        const spec = placeholder ? { to, placeholder } : { to };
        warnOfPlaceholders(scope, [spec]);
        const key = replaceable(machine, path);
        const context = resolvePath(machine, to);
        if (leadsBack(machine, key, context)) {
          refuse({ message: `${key} would be a link to itself`, mark: 'to' });
        }
        const source = intoRepo ? inRepo(to) : undefined;
        return { result: scope.declare({ kind: 'link', key, spec, context, source }) };
      },
    }),

    defineCall({
      name: 'directory',
      doc: 'A folder. It does not own its contents.',
      parameters: () => ({ target, options: z.strictObject({ mode: mode.optional() }).optional() }),
      invoke(scope, { target: path, options }) {
        const spec = { directory: true, ...withMode(options?.mode) };
        return {
          result: scope.declare({ kind: 'directory', key: replaceable(machine, path), spec }),
        };
      },
    }),

    defineCall({
      name: 'exists',
      doc: 'Whether there is something at a path from `~/`, `/` or `@self/`. With a `type`, it must be a `"file"` or a `"directory"`.',
      parameters: () => ({
        path: anywhere(TARGET, 'a path from "~/", "/" or "@self/"'),
        type: z.enum(['file', 'directory']).optional(),
      }),
      returns: 'boolean',
      // The repo is the same on a new machine, so only questions about the machine are imagined.
      invoke: ({ run }, { path, type }) =>
        path.startsWith(SELF) ? isThere(path, type) : exists[type ?? 'anything'](run, path),
    }),
  ];
}
