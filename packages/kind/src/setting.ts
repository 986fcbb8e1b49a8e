import {
  type Actual,
  type Attempt,
  actualOf,
  type Claim,
  type Form,
  type Observation,
  observed,
  type Pulling,
  problemOf,
  sameValue,
  type Tools,
  type Value,
} from '@niwa/model';
import { inTurn } from './attempts.ts';
import type { KindDefinition } from './define-kind.ts';

/** For each key its value, `undefined` when it is absent, or the error that makes it unknown. */
export type Readings<Spec> = readonly (Spec | undefined | Error)[];

/** A reading for what this machine has no such thing as. It is skipped, and not unknown. */
export class NotHere extends Error {}

/** Reads each key by itself, so that one that throws leaves the others readable. */
export function eachReading<Spec>(
  keys: readonly string[],
  read: (key: string) => Spec | undefined,
): Readings<Spec> {
  return keys.map((key) => {
    try {
      return read(key);
    } catch (error) {
      if (error instanceof Error) return error;
      throw error;
    }
  });
}

/** Something that has a value, which can be read and written. The value is the spec. */
export interface Setting<Spec extends Value>
  extends Omit<KindDefinition<Spec>, 'read' | 'write' | 'show' | 'pull'> {
  /** In the order of the keys, and all of a plan's in one call. If it throws, all are unknown. */
  read(keys: readonly string[]): Readings<Spec> | Promise<Readings<Spec>>;
  /** `undefined` takes it away. Undo calls this with the value that was there before. */
  write(key: string, value: Spec | undefined, tools: Tools): Promise<Attempt | undefined>;
  /** Whether two values mean the same. By default they must be equal. */
  same?(a: Spec, b: Spec): boolean;
  describe?(value: Spec, key: string): string;
  /** The call that declares this value, for pull to write. Nothing, when no call can. */
  form?(key: string, value: Spec): Form | undefined;
  /** When its line is deleted, pull offers to take it away. Otherwise it keeps its last value. */
  readonly removable?: boolean;
  /** A value that was there before the first apply is `protected`, and not `pending`. */
  readonly precious?: boolean;
  /** Writing it may ask for a password. */
  readonly mayPrompt?: boolean;
  /** Every key that there is, if one cheap read gives them all. `capture` proposes those that change. */
  readonly keys?: readonly string[];
  /** The module in which a new config declares one of `keys`, if its value was a person's choice. */
  moduleFor?(value: Spec): string | undefined;
}

function observationOf<Spec extends Value>(
  value: Readings<Spec>[number],
): Observation<Actual<Spec>> {
  if (value instanceof Error)
    return { status: value instanceof NotHere ? 'skipped' : 'unknown', problem: problemOf(value) };
  return observed(value === undefined ? undefined : { spec: value });
}

/** How `init` and `capture` find the settings that no line declares. */
function surveying<Spec extends Value>(
  { keys, read, moduleFor }: Setting<Spec>,
  same: (a: Spec, b: Spec) => boolean,
): Pulling<Spec, Actual<Spec>> {
  if (!keys) return {};
  const look = async (): Promise<{ key: string; actual: Actual<Spec> }[]> => {
    const seen = (await read(keys)).map(observationOf).map(actualOf);
    return keys.flatMap((key, at) => (seen[at] ? { key, actual: seen[at] } : []));
  };
  return {
    async enumerate(all) {
      const found = all && moduleFor ? await look() : [];
      return found
        .map((each) => ({ ...each, module: moduleFor?.(each.actual.spec) }))
        .filter(({ module }) => module);
    },
    async watch() {
      // One that cannot be read must not stop the capture of all the others.
      const tryLooking = (): ReturnType<typeof look> => look().catch(() => []);
      const before = await tryLooking();
      return async () =>
        (await tryLooking()).filter(({ key, actual }) =>
          before.some((old) => old.key === key && !same(old.actual.spec, actual.spec)),
        );
    },
  };
}

/** A kind with drift, pull and undo, from how to read and write one value. */
export function settingKind<Spec extends Value>(setting: Setting<Spec>): KindDefinition<Spec> {
  const {
    read,
    write,
    same = sameValue,
    describe,
    form,
    removable,
    precious = false,
    mayPrompt,
    keys: _keys,
    moduleFor: _moduleFor,
    ...rest
  } = setting;
  const set = async (
    key: string,
    claim: Claim<Spec> | null | undefined,
    tools: Tools,
  ): Promise<Attempt> => (await write(key, claim?.spec, tools)) ?? { status: 'tried' };

  return {
    ...rest,
    read: {
      observe: async (lookups) => (await read(lookups.map(({ key }) => key))).map(observationOf),
      holds: (claim, state) => same(claim.spec, state.spec),
      precious: () => precious,
    },
    write: {
      // Each is read again just before its own write, however slow the others are.
      batchSize: 1,
      mayPrompt,
      apply: (changes, tools) => inTurn(changes, ({ key, declared }) => set(key, declared, tools)),
      removable: () => removable ?? false,
      remove: (changes, tools) => inTurn(changes, ({ key }) => set(key, null, tools)),
      reverse: (reversals, tools) =>
        inTurn(reversals, ({ key, step }) => set(key, step.found, tools)),
    },
    show: {
      describe: ({ spec }, key) =>
        describe?.(spec, key) ?? (typeof spec === 'string' ? spec : JSON.stringify(spec)),
    },
    pull: {
      ...surveying(setting, same),
      async toSource({ key, actual }) {
        if (!actual || actual.inactive) return undefined;
        const refusal = { verb: 'edit', value: actual.spec };
        const line = form?.(key, actual.spec);
        return line
          ? { rewrite: { forms: [line], declares: new Map([[key, actual]]) }, refusal }
          : { obstacle: 'no line can say its value', refusal };
      },
    },
  };
}
