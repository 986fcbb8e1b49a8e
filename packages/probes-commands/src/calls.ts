import { A_DURATION, asList, type Call, DURATION, oldCall, refuse } from '@niwa/kind';
import { lazyResult, type Machine, type Run } from '@niwa/model';
import * as z from 'zod';
import { aFunction } from './run.ts';
import { declaredScript, scriptPath } from './script.ts';

const OPTION_TYPES = [
  'unless: boolean?,',
  'only_if: boolean?,',
  'creates: string?,',
  'timeout: string?,',
  'optional: boolean?,',
  'privileged: boolean?,',
];

export const RUN_TYPES: string = `-- An executable file at a "@self/" path. It runs in the config repo's folder.
export type Script = {
  script: string,
  args: { string }?,
  ${OPTION_TYPES.join('\n  ')}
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

export function commandCalls(machine: Machine): Call[] {
  /** The passes that are inside a `once`, where a command needs no guard of its own. */
  const depths = new WeakMap<Run, number>();
  const onceNames = new WeakMap<Run, Set<string>>();
  return [
    oldCall({
      name: 'run',
      type: `(command: string | Script, options: {
    ${OPTION_TYPES.join('\n    ')}
  }?) -> Result`,
      doc: 'A shell command, or a script of the repo. It needs a guard, unless it is inside niwa.once or follows the reading of a result.',
      parameters: [
        z.union([command, script], 'a command, or { script = "@self/…" }'),
        options.optional(),
      ],
      invoke(scope, what, more = {}) {
        const { privileged, ...spec } = typeof what === 'string' ? more : { ...what, ...more };
        const subject =
          typeof what === 'string'
            ? { key: what }
            : declaredScript(machine, what.script, what.args ?? []);
        const guarded = 'unless' in spec || 'only_if' in spec || 'creates' in spec;
        if (!guarded && !depths.get(scope.run) && !scope.hasReadResult) {
          refuse({
            message: 'niwa.run needs a guard, or it would run on every apply',
            remedy:
              'Give it "unless", "only_if" or "creates" (nil does not count), or put it inside niwa.once.',
          });
        }
        return {
          result: scope.declare({
            kind: 'run',
            ...subject,
            spec,
            privileged,
            optional: spec.optional,
          }),
        };
      },
    }),

    oldCall({
      name: 'once',
      type: '(name: string, body: () -> ...any) -> Result',
      doc: 'Runs the body on this machine until all of it has succeeded once, and never after.',
      parameters: [z.string().min(1, 'a name'), aFunction],
      async invoke(scope, key, body) {
        const { run } = scope;
        const names = onceNames.get(run) ?? new Set<string>();
        if (names.has(key))
          scope.warn(
            `niwa.once has the name "${key}" twice: when one body has run, the other never will`,
          );
        onceNames.set(run, names.add(key));
        const depth = depths.get(run) ?? 0;
        depths.set(run, depth + 1);
        try {
          const done = run.isAcknowledged(`once:${key}`) || (await run.whole(body));
          const notYet = lazyResult(async () => ({ changed: false, present: false, failed: true }));
          return { result: done ? scope.declare({ kind: 'once', key, spec: {} }) : notYet };
        } finally {
          depths.set(run, depth);
        }
      },
    }),
  ];
}
