import {
  type Call,
  inTurn,
  isTable,
  NO_RIGHTS,
  oldCall,
  type Reply,
  refuse,
  type Scope,
  type ScriptValue,
  toReply,
  toValue,
  UNTYPED,
} from '@niwa/kind';
import {
  type Attempt,
  type Claim,
  type Completion,
  IRREVERSIBLE,
  type Kind,
  lastLines,
  type Machine,
  NiwaError,
  type Observation,
  observed,
  type Problem,
  problemOf,
  type Run,
  type Tools,
} from '@niwa/model';
import * as z from 'zod';
import { aFunction, DONE, holdsIfDone } from './run.ts';
import { inShell, type Shell, USUAL_SECONDS } from './shell.ts';

const definition = z.strictObject({
  check: aFunction,
  apply: aFunction,
  describe: aFunction,
  reverse: z.union([aFunction, z.literal(false)], 'a function, or false if it cannot be undone'),
  privileged: z.boolean().optional(),
});

type Definition = z.infer<typeof definition>;

const ALWAYS_TRUE: Problem = {
  message: 'its check returns what exec gave, which counts as true whatever the command said',
  remedy: 'Return `look.exec(…).code == 0`.',
};

/** What a kind's functions are handed, to run commands with. */
function handle(exec: (script: string) => Promise<Completion>): Reply {
  // Called as `act.exec(…)` or as `act:exec(…)`, the command comes last.
  const native = async (...args: ScriptValue[]): Promise<Reply> => {
    const script = args.at(-1);
    if (typeof script !== 'string' || script.includes('\0'))
      refuse({ message: 'exec takes a command', mark: 'exec' });
    const { stdout, code = 1 } = await exec(script);
    return { table: { stdout, code } };
  };
  return { table: { exec: { native } } };
}

function customProvider(
  machine: Machine,
  shell: Shell,
  scope: Scope,
  kind: string,
  { check, apply, reverse, privileged }: Definition,
): Kind {
  const answers = new Map<string, Promise<Completion>>();
  const ask = async (script: string): Promise<Completion> => {
    const completion = await machine.query(inShell(script, USUAL_SECONDS));
    if (completion.code !== undefined) return completion;
    throw new NiwaError('machine', {
      message: `its check could not run \`${script}\`: ${completion.failure}`,
    });
  };

  const observe = async (declared: Claim | undefined, fresh: boolean): Promise<Observation> => {
    if (!declared) return { status: 'absent' };
    if (machine.sandbox || machine.unattended) {
      return {
        status: 'skipped',
        problem: { message: "its check is a command of the config's, which does not run here" },
      };
    }
    const remembered = (script: string): Promise<Completion> => {
      const answer = answers.get(script) ?? ask(script);
      answers.set(script, answer);
      return answer;
    };
    try {
      const { value } = await scope.aside(
        check,
        handle(fresh ? ask : remembered),
        toReply(declared.spec),
      );
      if (isTable(value) && 'code' in value && 'stdout' in value) refuse(ALWAYS_TRUE);
      return observed(value === undefined || value === false ? undefined : DONE);
    } catch (error) {
      return { status: 'unknown', problem: problemOf(error) };
    }
  };

  const act = async (
    callback: Definition['apply'],
    claim: Claim,
    tools: Tools,
  ): Promise<Attempt> => {
    if (privileged && !(await tools.writer.elevate()))
      return { status: 'blocked', problem: NO_RIGHTS, untouched: true };
    let failed: NiwaError | undefined;
    const exec = async (script: string): Promise<Completion> => {
      const completion = await shell.run(
        script,
        { seconds: USUAL_SECONDS, privileged, capture: true },
        tools,
      );
      if (!completion.failure) return completion;
      failed = new NiwaError('machine', {
        message: `\`${script}\`: ${completion.failure}`,
        output: lastLines(completion.stdout + completion.stderr),
        remedy: shell.whereOutputIs,
      });
      throw failed;
    };
    await scope.aside(callback, handle(exec), toReply(claim.spec));
    if (failed) throw failed;
    return { status: 'tried' };
  };

  return {
    name: kind,
    untracked: true,
    spec: UNTYPED,
    read: {
      async observe(lookups, { fresh }) {
        const observations: Observation[] = [];
        for (const { declared } of lookups) observations.push(await observe(declared, fresh));
        return observations;
      },
      holds: holdsIfDone,
    },
    write: {
      batchSize: 1,
      mayPrompt: true,
      provides: () => true,
      prepare: ({ key, declared }) => ({
        [reverse ? 'CustomApplied' : IRREVERSIBLE]: { what: declared.context ?? key },
      }),
      apply: (changes, tools) => inTurn(changes, ({ declared }) => act(apply, declared, tools)),
      reverse: reverse
        ? (reversals, tools) =>
            inTurn(reversals, ({ step }) => act(reverse, step.made ?? { spec: {} }, tools))
        : undefined,
    },
    show: {
      describe: ({ context }) => context ?? 'its check passes',
    },
  };
}

export const CUSTOM_TYPES = `-- Runs a shell command. In \`check\` any status comes back; elsewhere one that is not 0 fails the step.
export type Handle = { exec: (command: string) -> { stdout: string, code: number } }`;

export function resourceCall(machine: Machine, shell: Shell): Call {
  const defined = new WeakMap<Run, Set<string>>();
  return oldCall({
    name: 'resource',
    type: `(kind: string, definition: {
    check: (look: Handle, spec: any) -> any,
    apply: (act: Handle, spec: any) -> (),
    describe: (spec: any) -> string,
    reverse: ((act: Handle, spec: any) -> ()) | false,
    privileged: boolean?,
  }) -> (spec: any) -> Result`,
    doc: 'Defines a kind, and returns the function that declares one by a table with a name. Its check runs during plan too.',
    parameters: [
      z.string().regex(/^[a-z0-9_]([a-z0-9._]*[a-z0-9_])?$/, 'a name such as "editor.plugin"'),
      definition,
    ],
    invoke(scope, kind, functions) {
      const kinds = defined.get(scope.run) ?? new Set<string>();
      if (kinds.has(kind)) refuse({ message: `the kind "${kind}" is defined twice`, mark: kind });
      defined.set(scope.run, kinds.add(kind));
      scope.run.define(customProvider(machine, shell, scope, kind, functions));

      return {
        async native(table) {
          if (!isTable(table) || typeof table.name !== 'string' || table.name === '') {
            refuse({ message: `a ${kind} is declared by a table with a "name"` });
          }
          const { declare } = scope.current();
          const spec = toValue(table, table.name);
          const { value } = await scope.aside(functions.describe, toReply(spec));
          const context = typeof value === 'string' ? value : table.name;
          return {
            result: declare({
              kind,
              key: table.name,
              spec,
              context,
              privileged: functions.privileged,
            }),
          };
        },
      };
    },
  });
}
