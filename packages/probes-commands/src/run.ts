import {
  A_DURATION,
  type Attempt,
  type Call,
  type Change,
  type Claim,
  DURATION,
  defineCall,
  field,
  IRREVERSIBLE,
  inTurn,
  lastLines,
  lazyResult,
  type Machine,
  NO_RIGHTS,
  observed,
  type Provider,
  type Run,
  refuse,
  type ScriptFunction,
  sameValue,
  secondsOf,
  type Tools,
  textField,
} from '@niwa/model';
import * as z from 'zod';
import { type Shell, USUAL_SECONDS } from './shell.ts';

/** What is observed of something that is done, and has no state of its own to compare. */
export const DONE: Claim = { spec: true };

export const holdsIfDone = (claim: Claim, state: Claim): boolean =>
  state.spec === true || sameValue(claim.spec, state.spec);

export const aFunction: z.ZodType<ScriptFunction> = z.custom<ScriptFunction>(
  (value) => typeof value === 'function',
  'a function',
);

export function runProvider(machine: Machine, shell: Shell): Provider {
  const exists = (path: string): boolean =>
    !!machine.files.follow(
      path.startsWith('@self/')
        ? machine.paths.config + path.slice('@self'.length)
        : machine.locate(path),
    );
  const isNeedless = ({ spec }: Claim): boolean => {
    const creates = textField(spec, 'creates');
    return (
      field(spec, 'unless') === true ||
      field(spec, 'only_if') === false ||
      (creates !== undefined && exists(creates))
    );
  };

  const run = async ({ key, declared }: Change, tools: Tools): Promise<Attempt> => {
    const [timeout, creates] = [
      textField(declared.spec, 'timeout'),
      textField(declared.spec, 'creates'),
    ];
    const how = {
      seconds: timeout ? secondsOf(timeout) : USUAL_SECONDS,
      privileged: declared.privileged,
    };
    const { denied, failure, stderr } = await shell.run(key, how, tools);
    if (denied) return { status: 'blocked', problem: NO_RIGHTS, untouched: true };
    if (failure) {
      const remedy = `All of its output is in ${machine.abbreviate(shell.log)}.`;
      return { status: 'failed', problem: { message: failure, output: lastLines(stderr), remedy } };
    }
    return {
      status: 'tried',
      note:
        creates && !exists(creates)
          ? `it did not create ${creates}, so it will run again`
          : undefined,
    };
  };

  return {
    kind: 'run',
    batchSize: 1,
    momentary: true,
    untracked: true,
    mayPrompt: true,
    provides: () => true,
    observe: async (subjects) =>
      subjects.map(({ declared }) => observed(declared && isNeedless(declared) ? DONE : undefined)),
    holds: holdsIfDone,
    describe: ({ spec }) => (spec === true ? 'its guard is satisfied' : 'a command'),
    summarise: () => 'run it',
    apply: (changes, tools) => inTurn(changes, (change) => run(change, tools)),
  };
}

/** The marker of a body that has run. Its acknowledgement is all there is of it, so that never lapses. */
export const onceProvider: Provider = {
  kind: 'once',
  momentary: true,
  rehearses: true,
  observe: async (subjects) =>
    subjects.map(({ declared, acknowledged }) =>
      declared
        ? observed(acknowledged && DONE)
        : { status: 'skipped', problem: { message: 'it has run' } },
    ),
  holds: () => true,
  describe: () => 'done',
  summarise: () => 'mark it as done',
  prepare: ({ key }) => ({ [IRREVERSIBLE]: { what: key } }),
  apply: async () => undefined,
};

export function commandCalls(): Call[] {
  /** The passes that are inside a `once`, where a command needs no guard of its own. */
  const depths = new WeakMap<Run, number>();
  const flag = z.boolean().optional();
  return [
    defineCall({
      name: 'run',
      type: `(command: string, options: {
    unless: boolean?,
    only_if: boolean?,
    creates: string?,
    timeout: string?,
    optional: boolean?,
    privileged: boolean?,
  }?) -> Result`,
      doc: 'A shell command. It needs a guard, unless it is inside niwa.once or follows the reading of a result.',
      parameters: [
        z.string().regex(/^[^\0]*[^\s\0][^\0]*$/, 'a command'),
        z
          .strictObject({
            unless: flag,
            only_if: flag,
            creates: z
              .string()
              .regex(/^(~|@self)?\/[^\0]*$/, 'a path from "~/" or "/"')
              .optional(),
            timeout: z.string(A_DURATION).regex(DURATION, A_DURATION).optional(),
            optional: flag,
            privileged: flag,
          })
          .optional(),
      ],
      invoke(scope, key, { privileged, ...spec } = {}) {
        const guarded = 'unless' in spec || 'only_if' in spec || 'creates' in spec;
        if (!guarded && !depths.get(scope.run) && !scope.hasReadResult) {
          refuse({
            message: 'niwa.run needs a guard, or it would run on every apply',
            remedy:
              'Give it "unless", "only_if" or "creates" (nil does not count), or put it inside niwa.once.',
          });
        }
        return {
          result: scope.declare({ kind: 'run', key, spec, privileged, optional: spec.optional }),
        };
      },
    }),

    defineCall({
      name: 'once',
      type: '(name: string, body: () -> ()) -> Result',
      doc: 'Runs the body on this machine until all of it has succeeded once, and never after.',
      parameters: [z.string().min(1, 'a name'), aFunction],
      async invoke(scope, key, body) {
        const { run } = scope;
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
