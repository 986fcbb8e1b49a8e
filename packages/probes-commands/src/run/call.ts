import {
  A_DURATION,
  asList,
  type Call,
  DURATION,
  defineCall,
  inLuau,
  refuse,
  takeLastAsked,
} from '@niwa/kind';
import type { Machine } from '@niwa/model';
import * as z from 'zod';
import { isInsideOnce } from '../once/bodies.ts';
import { declaredScript, scriptPath } from './script.ts';
import type { Spec } from './spec.ts';

export const RUN_TYPES = `-- An executable file at a "@self/" path. It runs in the config repo's folder.
export type Script = {
  script: string,
  args: { string }?,
  unless: boolean?,
  only_if: boolean?,
  creates: string?,
  timeout: string?,
  optional: boolean?,
  privileged: boolean?,
}`;

const flag = z.boolean().optional();
const options = z.strictObject({
  unless: flag,
  only_if: flag,
  creates: z
    .string()
    .regex(/^(~|@self)?\/[^\0]*$/, 'a path from "~/", "/" or "@self/"')
    .optional(),
  timeout: z.string(A_DURATION).regex(DURATION, A_DURATION).optional(),
  optional: flag,
  privileged: flag,
});
const command = z.string().regex(/^[^\0]*[^\s\0][^\0]*$/, 'a command');
const argument = z.string().regex(/^[^\0]*$/, 'a string with no NUL');
const script = options.extend({
  script: scriptPath,
  args: z.preprocess(asList, z.array(argument)).optional(),
});

export function runCall(machine: Machine): Call<Spec> {
  return defineCall({
    name: 'run',
    doc: 'A command for `/bin/sh`, or `{ script = "@self/…", args? }` from the repo. It needs a guard, unless it is inside `once` or follows the reading of a result.',
    parameters: () => ({
      command: z.union([command, inLuau('Script', script)], 'a command, or { script = "@self/…" }'),
      options: options.optional(),
    }),
    invoke(scope, { command: what, options: more = {} }) {
      const { privileged, ...spec } = typeof what === 'string' ? more : { ...what, ...more };
      const subject =
        typeof what === 'string'
          ? { key: what }
          : declaredScript(machine, what.script, what.args ?? []);
      const guarded = 'unless' in spec || 'only_if' in spec || 'creates' in spec;
      if (!guarded && !isInsideOnce(scope.run) && !scope.hasReadResult) {
        refuse({
          message: 'niwa.run needs a guard, or it would run on every apply',
          remedy:
            'Give it "unless", "only_if" or "creates" (nil does not count), or put it inside niwa.once.',
        });
      }
      // "unless" arrives as a boolean, so the question that was asked just before has to stand for it.
      const asked = takeLastAsked(scope.run);
      const guardedBy = spec.creates ?? ('unless' in spec ? asked : undefined);
      return {
        result: scope.declare({
          kind: 'run',
          ...subject,
          spec,
          context: guardedBy,
          privileged,
          optional: spec.optional,
        }),
      };
    },
  });
}
