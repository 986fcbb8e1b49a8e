import {
  type Readings,
  refuse,
  type Scope,
  type ScriptValue,
  settingKind,
  toReply,
  toValue,
} from '@niwa/kind';
import {
  type Actual,
  apiValue,
  apiValueName,
  type Claim,
  isDict,
  isList,
  type Kind,
  type Machine,
  type Observation,
  OWN_EFFECTS,
  observed,
  type Problem,
  type Value,
} from '@niwa/model';
import * as z from 'zod';
import { aFunction } from '../shell/a-function.ts';
import { acting, barred, isAnswerOfExec, looking, unreadable } from './exec.ts';
import type { OwnKind } from './own-kind.ts';

export const valuedDefinition = z.strictObject({
  read: aFunction('(look: Handle, key: string) -> any'),
  write: aFunction('(act: Handle, key: string, value: any) -> ()'),
  privileged: z.boolean().optional(),
});

/** With no value, it says that there must be none. */
const spec = z.object({ value: z.custom<Value>().optional() });
type Spec = z.output<typeof spec>;

const NONE: Claim<Spec> = { spec: {} };

const WHOLE_ANSWER: Problem = {
  message: 'its read returns all that exec gave',
  remedy: 'Return the value, such as `look.exec(…).stdout`, or nil when there is none.',
};

function holdsApiValue(value: Value): boolean {
  return (
    (isList(value) || isDict(value)) &&
    (apiValueName(value) !== undefined || Object.values(value).some(holdsApiValue))
  );
}

/** `name` is what a refusal calls it. */
function plain(written: ScriptValue, name: string): Value {
  const value = typeof written === 'function' ? undefined : toValue(written, name);
  if (value !== undefined && !holdsApiValue(value)) return value;
  return refuse({
    message: `${name} is not plain data`,
    remedy: 'Use a boolean, a finite number, a string, or a list or table of these.',
  });
}

function textOf({ value }: Spec): string {
  return value === undefined ? 'unset' : JSON.stringify(value);
}

/** A kind whose resources each have a value, and so all three states. */
export function valuedKind(
  machine: Machine,
  scope: Scope,
  name: string,
  { read, write, privileged }: z.output<typeof valuedDefinition>,
): OwnKind {
  const readAll = async (keys: readonly string[]): Promise<Readings<Spec>> => {
    const look = looking(machine, new Map());
    const readOne = async (key: string): Promise<Spec | undefined> => {
      const { value } = await scope.aside(read, look, key);
      if (isAnswerOfExec(value)) refuse(WHOLE_ANSWER);
      return value === undefined ? value : { value: plain(value, 'what its read returns') };
    };
    const readings: Readings<Spec>[number][] = [];
    for (const key of keys) readings.push(await readOne(key).catch((error: Error) => error));
    return readings;
  };

  const base = settingKind<Spec>({
    name,
    spec,
    removable: true,
    mayPrompt: true,
    read: readAll,
    write: (key, { value } = {}, tools) =>
      acting(machine, privileged, tools, (act) =>
        scope.aside(write, act, key, value === undefined ? value : toReply(value)),
      ),
    describe: textOf,
    form: (key, { value = apiValue('absent') }) => ({
      call: name,
      args: [key, value],
      local: true,
    }),
  });

  const observationOf = (
    reading: Readings<Spec>[number],
    declared?: Claim<Spec>,
  ): Observation<Actual<Spec>> => {
    if (reading instanceof Error) return unreadable(reading);
    // As content it is archived, and so outlasts the kind's definition, which undo needs.
    if (reading) return observed({ spec: reading, content: textOf(reading) });
    return observed(declared && declared.spec.value === undefined ? NONE : undefined);
  };

  const kind: Kind<Spec> = {
    ...base,
    read: {
      ...base.read,
      async observe(lookups) {
        const skipped = barred(machine, 'read');
        if (skipped) return lookups.map(() => skipped);
        const readings = await readAll(lookups.map(({ key }) => key));
        return lookups.map(({ declared }, index) => observationOf(readings[index], declared));
      },
    },
    write: {
      ...base.write,
      provides: () => true,
      prepare: ({ key }) => ({ [OWN_EFFECTS.valued]: { what: key } }),
    },
    pull: {
      // One that was taken away by hand is proposed as `niwa.absent`.
      toSource: async (found, acknowledged) =>
        base.pull?.toSource?.({ ...found, actual: found.actual ?? NONE }, acknowledged),
    },
  };

  return {
    kind,
    async declaration(args) {
      const [key, value] = args;
      if (typeof key !== 'string' || key === '' || args.length < 2)
        refuse({ message: `a ${name} is declared by a name and a value, as in ("name", 1)` });
      const isNone = value === undefined || (isDict(value) && apiValueName(value) === 'absent');
      return { key, spec: isNone ? NONE.spec : { value: plain(value, `the value of "${key}"`) } };
    },
  };
}
