import {
  changedMeanwhile,
  type Replacement,
  readSystemFile,
  replaceSystemFile,
  tidySystemFile,
} from '@niwa/files';
import {
  type Actual,
  type ApplyTools,
  type Attempt,
  type Change,
  type Form,
  groupBy,
  type Machine,
  type Observation,
  observed,
  type PreparedChange,
  problemOf,
  type Reversal,
  type Step,
  sameValue,
  type Tools,
  type Value,
} from '@niwa/model';
import { inTurn, runAll } from './attempts.ts';
import type { KindDefinition } from './define-kind.ts';
import { keepSnapshot, rewind } from './document-snapshot.ts';

/** What the config and the journal say of a key, for a format that can hold it more than once. */
export interface Known<Spec> {
  readonly declared?: Spec;
  readonly acknowledged?: Spec;
}

/**
 * Keys in files that niwa shares with others. A key's value is its spec. Text has a byte to a
 * character, and a file that is not there is empty. None of a file's text reaches the journal.
 */
export interface Document<Spec extends Value, Path>
  extends Omit<KindDefinition<Spec>, 'read' | 'write' | 'show' | 'pull'> {
  /** The file that a key lies in, from `~/` or `/`, and where in it. */
  locate(key: string): { readonly file: string; readonly path: Path };
  /** The value, and the text that is this key's alone. It throws if the text does not parse. */
  get(text: string, path: Path, known: Known<Spec>): { value: Spec; source: string } | undefined;
  /** `undefined` takes the key out. Every other byte must stay. */
  set(text: string, path: Path, value: Spec | undefined, known: Known<Spec>): string;
  /** Takes one step back in a file that has changed since. By default, what it found is `set`. */
  revert?(text: string, step: Step<Spec>): string | undefined;
  /** Whether two values mean the same. By default they must be equal. */
  same?(a: Spec, b: Spec): boolean;
  describe?(value: Spec, key: string): string;
  /** The call that declares this value, for pull to write. Nothing, when no call can. */
  form?(key: string, value: Spec): Form | undefined;
  /** Whether pull offers to take a key out once its line is deleted. By default it does. */
  removable?(key: string): boolean;
  /** A file that niwa has no right to replace is replaced through sudo. */
  readonly privileged?: boolean;
}

type Work<Spec extends Value> = Pick<Change<Actual<Spec>>, 'key' | 'actual'>;

export function knownOf<Spec extends Value>(change: Change<Actual<Spec>>): Known<Spec> {
  const { declared, acknowledged, removal } = change;
  return { declared: removal ? undefined : declared.spec, acknowledged: acknowledged?.spec };
}

function knownAfter<Spec extends Value>({ step }: Reversal<Actual<Spec>>): Known<Spec> {
  return { declared: step.made?.spec, acknowledged: step.before?.spec };
}

/** Replaces a file as the user, or failing that through sudo. */
export function replacePrivileged(
  machine: Machine,
  writer: Tools['writer'],
  replacement: Replacement,
): Promise<Attempt> {
  const elevated: Replacement['elevated'] = (command) => runAll(writer, [command]);
  return replaceSystemFile(machine, writer, { ...replacement, elevated });
}

/** A kind with drift, pull and undo, from how to get and set a key in a text. */
export function documentKind<Spec extends Value, Path>(
  machine: Machine,
  document: Document<Spec, Path>,
): KindDefinition<Spec> {
  const {
    locate,
    get,
    set,
    revert,
    same = sameValue,
    describe,
    form,
    removable = () => true,
    privileged,
    ...rest
  } = document;
  const replace = privileged ? replacePrivileged : replaceSystemFile;

  const actualIn = (text: string, key: string, known: Known<Spec>): Actual<Spec> | undefined => {
    const entry = get(text, locate(key).path, known);
    return entry && { spec: entry.value, content: Buffer.from(entry.source, 'latin1') };
  };

  /** One read and one rename for each file. A key that has changed since the engine looked stops its file. */
  async function byFile<W extends Work<Spec>>(
    work: readonly W[],
    { writer }: Tools,
    known: (each: W) => Known<Spec>,
    edit: (before: string | undefined, part: readonly W[]) => Promise<string | undefined>,
  ): Promise<Map<W, Attempt>> {
    const parts = groupBy(work, ({ key }) => locate(key).file);
    const attempts = await inTurn([...parts], async ([file, part]) => {
      const before = readSystemFile(machine, file);
      const isAsSeen = (each: W): boolean =>
        sameValue(actualIn(before ?? '', each.key, known(each))?.spec, each.actual?.spec);
      const attempt = part.every(isAsSeen)
        ? await replace(machine, writer, { file, before, after: await edit(before, part) })
        : changedMeanwhile(file);
      return attempt.status === 'blocked' ? { ...attempt, untouched: true } : attempt;
    });
    return new Map(
      [...attempts].flatMap(([[, part], attempt]) => part.map((each) => [each, attempt] as const)),
    );
  }

  const change = (
    changes: readonly PreparedChange<Actual<Spec>>[],
    tools: ApplyTools,
  ): Promise<Map<Change<Actual<Spec>>, Attempt>> =>
    byFile(changes, tools, knownOf, async (before, part) => {
      const after = part.reduce((text, each) => {
        const known = knownOf(each);
        return set(text, locate(each.key).path, known.declared, known);
      }, before ?? '');
      await keepSnapshot(part, before, after, tools);
      return after;
    });

  const takeBack = (text: string, reversal: Reversal<Actual<Spec>>): string =>
    revert?.(text, reversal.step) ??
    set(text, locate(reversal.key).path, reversal.step.found?.spec, {
      acknowledged: reversal.step.made?.spec,
    });

  return {
    ...rest,
    read: {
      async observe(lookups) {
        const texts = new Map<string, string>();
        return lookups.map(({ key, declared, acknowledged }): Observation<Actual<Spec>> => {
          try {
            const { file } = locate(key);
            const text = texts.get(file) ?? readSystemFile(machine, file) ?? '';
            texts.set(file, text);
            const known = { declared: declared?.spec, acknowledged: acknowledged?.spec };
            return observed(actualIn(text, key, known));
          } catch (error) {
            return { status: 'unknown', problem: problemOf(error) };
          }
        });
      },
      holds: (claim, state) => same(claim.spec, state.spec),
    },
    write: {
      mayPrompt: privileged,
      prepare: () => 'DocumentEdited',
      apply: change,
      removable,
      remove: change,
      reverse: (reversals, tools) =>
        byFile(reversals, tools, knownAfter, (text, part) =>
          rewind(text, part, takeBack, { files: machine.files, archive: tools.archive }),
        ),
      tidy: (key, _step, writer) => tidySystemFile(machine, writer, locate(key).file),
    },
    show: {
      describe: ({ spec }, key) =>
        describe?.(spec, key) ?? (typeof spec === 'string' ? spec : JSON.stringify(spec)),
    },
    pull: {
      async toSource({ key, actual }) {
        if (!actual) return undefined;
        const refusal = { verb: 'edit', value: actual.spec };
        const line = form?.(key, actual.spec);
        return line
          ? { rewrite: { forms: [line], declares: new Map([[key, actual]]) }, refusal }
          : { obstacle: 'no line can say its value', refusal };
      },
    },
  };
}
