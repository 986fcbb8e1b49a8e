import {
  inTurn,
  isTable,
  type Reply,
  refuse,
  type Scope,
  type ScriptFunction,
  toReply,
  toValue,
} from '@niwa/kind';
import {
  type Attempt,
  type Claim,
  IRREVERSIBLE,
  type Machine,
  type Observation,
  OWN_EFFECTS,
  observed,
  type Problem,
  sameValue,
  type Tools,
  type Value,
} from '@niwa/model';
import * as z from 'zod';
import { aFunction } from '../shell/a-function.ts';
import { type Answers, acting, barred, isAnswerOfExec, looking, unreadable } from './exec.ts';
import type { OwnKind } from './own-kind.ts';

const action = aFunction('(act: Handle, spec: any) -> ()');

export const checkedDefinition = z.strictObject({
  check: aFunction('(look: Handle, spec: any) -> any'),
  apply: action,
  describe: aFunction('(spec: any) -> string'),
  reverse: z.union([action, z.literal(false)], 'a function, or false if it cannot be undone'),
  privileged: z.boolean().optional(),
});

const ALWAYS_TRUE: Problem = {
  message: 'its check returns what exec gave, which counts as true whatever the command said',
  remedy: 'Return `look.exec(…).code == 0`.',
};

/** A kind that knows only whether its check passes, which it observes as `true`. */
export function checkedKind(
  machine: Machine,
  scope: Scope,
  name: string,
  { check, apply, describe, reverse, privileged }: z.output<typeof checkedDefinition>,
): OwnKind {
  /** What the commands have said in this pass, for reads that need not be fresh. */
  const answers: Answers = new Map();

  const observe = async ({ spec }: Claim, look: Reply): Promise<Observation> => {
    const { value } = await scope.aside(check, look, toReply(spec));
    if (isAnswerOfExec(value)) refuse(ALWAYS_TRUE);
    return observed(value === undefined || value === false ? undefined : { spec: true });
  };
  const act = (callback: ScriptFunction, { spec }: Claim, tools: Tools): Promise<Attempt> =>
    acting(machine, privileged, tools, (handle) => scope.aside(callback, handle, toReply(spec)));

  return {
    async declaration([table]) {
      if (!isTable(table) || typeof table.name !== 'string' || table.name === '') {
        refuse({ message: `a ${name} is declared by a table with a "name"` });
      }
      const spec = toValue(table, table.name);
      const { value } = await scope.aside(describe, toReply(spec));
      return { key: table.name, spec, context: typeof value === 'string' ? value : table.name };
    },
    kind: {
      name,
      untracked: true,
      // Its shape is the config's own business.
      spec: z.custom<Value>(),
      read: {
        async observe(lookups, { fresh }) {
          const observations: Observation[] = [];
          for (const { declared } of lookups) {
            const look = looking(machine, fresh ? undefined : answers);
            const seen =
              declared &&
              (barred(machine, 'check') ?? (await observe(declared, look).catch(unreadable)));
            observations.push(seen ?? { status: 'absent' });
          }
          return observations;
        },
        holds: (claim, state) => state.spec === true || sameValue(claim.spec, state.spec),
      },
      write: {
        batchSize: 1,
        mayPrompt: true,
        provides: () => true,
        prepare: ({ key, declared }) => ({
          [reverse ? OWN_EFFECTS.checked : IRREVERSIBLE]: { what: declared.context ?? key },
        }),
        apply: (changes, tools) => inTurn(changes, ({ declared }) => act(apply, declared, tools)),
        reverse: reverse
          ? (reversals, tools) =>
              inTurn(reversals, ({ step }) => act(reverse, step.made ?? { spec: {} }, tools))
          : undefined,
      },
      show: { describe: ({ context }) => context ?? 'its check passes' },
    },
  };
}
