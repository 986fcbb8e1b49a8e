import {
  type Actual,
  type Attempt,
  type Claim,
  type Effect,
  effectFields,
  type Form,
  type Lookup,
  type Observation,
  observed,
  type Problem,
  type Pulling,
  problemOf,
  type Reversal,
  type Rewrite,
  type Step,
  type Tools,
  type Value,
  type Writing,
} from '@niwa/model';
import type { KindDefinition } from './define-kind.ts';

/** One thing that a set holds. */
export interface Member<Spec extends Value> extends Actual<Spec> {
  /** Nobody asked for it by this name, as with what comes with the system. Pull passes over it. */
  readonly unasked?: boolean;
}

/** One thing to put into a set. */
export interface Addition<Spec extends Value> {
  readonly key: string;
  readonly spec?: Spec;
  /** For an undo, the version that was removed. */
  readonly version?: string;
  /** Its last step was cut short or failed, so it must be installed afresh even if it is listed. */
  readonly unfinished?: boolean;
}

/** Things that one program lists, adds and removes by name. Each is either there or not. */
export interface Collection<Spec extends Value, M extends Member<Spec>>
  extends Omit<KindDefinition<Spec, M>, 'read' | 'write' | 'show' | 'pull' | 'add'> {
  /** The program, and what to say while it is missing. An earlier step may bring it. */
  readonly needs: Problem & { readonly program: string };
  /**
   * What is there, by key, or nothing while the program is missing. Given `keys`, it may leave out
   * the others. If it throws, all are unknown.
   */
  list(keys?: readonly string[]): Promise<ReadonlyMap<string, M> | undefined>;
  /** What to make of one that the list lacks. By default it is absent. */
  unlisted?(lookup: Lookup<Spec>): Observation<M>;
  /** If a batch fails, this is called again for each of it alone. So is `remove`. */
  add(additions: readonly Addition<Spec>[], tools: Tools): Promise<Attempt>;
  remove(keys: readonly string[], tools: Tools): Promise<Attempt>;
  /** The call that declares one. `niwa add` knows only the key. */
  form(key: string, spec?: Spec): Form;
  describe?(claim: Claim<Spec>, key: string): string;
  /** Its word after `niwa add`. */
  readonly word?: string;
  /** The module that a new config keeps them in. Without one, pull looks for none. */
  readonly module?: string;
  /** The most that the program takes at once. Unlimited when absent. */
  readonly batchSize?: number;
  /** The program may ask for a password. */
  readonly mayPrompt?: boolean;
  /** An install that is cut short may leave something that `list` takes for whole. */
  readonly nonAtomic?: boolean;
}

/** What `setKind` makes. A kind that overrides one of these hooks can call the one that it replaces. */
export interface SetKind<Spec extends Value, M extends Member<Spec>>
  extends KindDefinition<Spec, M> {
  readonly write: Writing<Spec, M> & Required<Pick<Writing<Spec, M>, 'remove' | 'reverse'>>;
  readonly pull: Required<Pick<Pulling<Spec, M>, 'enumerate' | 'toSource'>>;
}

/** A removal's effect holds the version that it takes, which undo may not be able to ask for again. */
export function removalOf(version: string | undefined): Effect {
  return version === undefined ? 'PackageRemoved' : { PackageRemoved: { version } };
}

function versionRemoved({ effect }: Step): string | undefined {
  const { version } = effectFields(effect);
  return typeof version === 'string' ? version : undefined;
}

/** What to tell a person whose undo brought back another version than the step removed. */
export function versionRemark(step: Step, now: string | undefined): string | undefined {
  const version = versionRemoved(step);
  if (now === undefined || now === version) return undefined;
  return version === undefined
    ? `as ${now}, which may not be the version that was removed`
    : `as ${now}, not the ${version} that was removed`;
}

/** One call for all. A program does not say which of a batch it failed on, so then each is tried alone. */
async function together<T>(
  work: readonly T[],
  { signal }: Tools,
  attempt: (batch: readonly T[]) => Promise<Attempt>,
): Promise<Map<T, Attempt>> {
  const attemptOf = (batch: readonly T[]): Promise<Attempt> =>
    attempt(batch).catch((error: unknown) => ({ status: 'failed', problem: problemOf(error) }));
  const attempts = new Map<T, Attempt>();
  if (work.length === 0) return attempts;
  const whole = await attemptOf(work);
  const singly = whole.status === 'failed' && work.length > 1;
  const said = new Set<string | undefined>();
  for (const each of work) {
    const own = singly && !signal?.aborted ? await attemptOf([each]) : whole;
    // A note on a batch is said once.
    attempts.set(each, 'note' in own && said.has(own.note) ? { status: own.status } : own);
    if ('note' in own) said.add(own.note);
  }
  return attempts;
}

/** A kind with batches, pull, `niwa add` and undo, from how to list, add and remove. */
export function setKind<Spec extends Value, M extends Member<Spec> = Member<Spec>>(
  collection: Collection<Spec, M>,
): SetKind<Spec, M> {
  const {
    needs: { program: lacks, ...problem },
    list,
    unlisted,
    add,
    remove,
    form,
    describe = () => 'installed',
    word,
    module,
    batchSize,
    mayPrompt,
    nonAtomic,
    ...rest
  } = collection;

  const rewriteOf = (key: string, spec?: Spec): Rewrite => ({
    forms: [form(key, spec)],
    declares: new Map([[key, { spec: spec ?? {} }]]),
  });

  const addAll = <T>(work: readonly T[], tools: Tools, additionOf: (each: T) => Addition<Spec>) =>
    together(work, tools, (batch) => add(batch.map(additionOf), tools));

  const removeAll = <T extends { readonly key: string }>(work: readonly T[], tools: Tools) =>
    together(work, tools, (batch) => remove(keysOf(batch), tools));

  async function bringBack(
    reversals: readonly Reversal<M>[],
    tools: Tools,
  ): Promise<Map<Reversal<M>, Attempt>> {
    const attempts = await addAll(reversals, tools, ({ key, step, unfinished }) => ({
      key,
      unfinished,
      spec: step.found?.spec,
      version: versionRemoved(step),
    }));
    const back = reversals.filter(
      (each) => !each.step.made && attempts.get(each)?.status === 'tried',
    );
    const members = back.length > 0 ? await list(keysOf(back)) : undefined;
    for (const each of back) {
      const note = versionRemark(each.step, members?.get(each.key)?.version);
      if (note) attempts.set(each, { status: 'tried', note });
    }
    return attempts;
  }

  return {
    ...rest,
    read: {
      async observe(lookups) {
        const members = await list(keysOf(lookups));
        return lookups.map((lookup) => {
          if (!members) return { status: 'unknown', problem, lacks };
          const member = members.get(lookup.key);
          return !member && unlisted ? unlisted(lookup) : observed(member);
        });
      },
      holds: () => true,
    },
    write: {
      batchSize,
      mayPrompt,
      nonAtomic,
      prepare: ({ removal, actual }) => (removal ? removalOf(actual?.version) : 'PackageInstalled'),
      apply: (changes, tools) =>
        addAll(changes, tools, ({ key, declared, unfinished }) => ({
          key,
          spec: declared.spec,
          unfinished,
        })),
      remove: removeAll,
      async reverse(reversals, tools) {
        const wasAdded = ({ step }: Reversal<M>): boolean => step.made !== null && !step.found;
        const added = reversals.filter(wasAdded);
        const rest = reversals.filter((each) => !wasAdded(each));
        return new Map([...(await removeAll(added, tools)), ...(await bringBack(rest, tools))]);
      },
    },
    show: { describe },
    pull: {
      async enumerate() {
        const members = module === undefined ? undefined : await list();
        return [...(members ?? [])].flatMap(([key, actual]) =>
          actual.unasked ? [] : { key, actual, module },
        );
      },
      toSource: async ({ key, declared, actual }) =>
        declared || !actual
          ? undefined
          : { rewrite: rewriteOf(key, actual.spec), refusal: { verb: 'add' } },
    },
    add: word === undefined ? undefined : { word, rewrite: (key) => rewriteOf(key) },
  };
}

function keysOf(work: readonly { readonly key: string }[]): string[] {
  return work.map(({ key }) => key);
}
