import { readSystemFile } from '@niwa/files';
import {
  type Acknowledgement,
  type Actual,
  type Claim,
  type Form,
  groupBy,
  type Identity,
  type Lookup,
  type Machine,
  type Observation,
  observed,
  problemOf,
  type Step,
  sameValue,
  type Value,
} from '@niwa/model';
import type { KindDefinition } from './define-kind.ts';
import { DocumentEditor } from './document-editor.ts';

export { declaredModes, setFileMode } from './document-modes.ts';

/** A part of a file, with what the config and the journal say of it. */
export type Known<Spec extends Value> = Omit<Lookup<Spec>, 'identity'>;

export interface Edit<Spec extends Value> extends Pick<Known<Spec>, 'key' | 'acknowledged'> {
  /** Nothing takes the part out. */
  readonly wanted?: Claim<Spec>;
  /** What a claim with `bytes` stands for: a declaration's `content`, or an archived actual's. */
  readonly content?: Uint8Array;
  /** The step that this takes back, in a file that has changed since. */
  readonly undoing?: Step<Spec>;
  /** The file's text before that step, where the archive has it. */
  readonly original?: string;
}

export type Getter<Spec extends Value> = (known: Known<Spec>) => Actual<Spec> | undefined;

/**
 * Parts of files that niwa shares with others. Text has a byte to a character, and a file that is
 * not there is empty. None of a file's text reaches the journal.
 */
export interface Document<Spec extends Value>
  extends Omit<KindDefinition<Spec>, 'read' | 'write' | 'show' | 'pull'> {
  /** From `~/` or `/`. */
  fileOf(key: string): string;
  /** Throws if the text does not parse. What it returns throws if only one part cannot be told. */
  parse(text: string, file: string): Getter<Spec> | Promise<Getter<Spec>>;
  /** Every other byte must stay. */
  set(text: string, edits: readonly Edit<Spec>[], file: string): string | Promise<string>;
  /** Whether two values mean the same. By default they must be equal. */
  same?(a: Spec, b: Spec): boolean;
  describe?(value: Spec, key: string): string;
  /** The call that declares this value, for pull to write. Nothing, when no call can. */
  form?(key: string, value: Spec): Form | undefined;
  /** Whether pull offers to take a part out once its line is deleted. By default it does. */
  removable?(key: string): boolean;
  /** Whether a file that niwa has no right to replace is replaced through sudo, for a part like this. */
  privileged?(spec: Spec): boolean;
  /** Whether a claim puts a secret in its file, whose copies are then sealed. */
  bearsSecret?(claim: Claim<Spec>): boolean;
  /** Whether a secret was put in this file before, by any kind. */
  holdsSecret?(file: string, acknowledged: ReadonlyMap<Identity, Acknowledgement>): boolean;
}

function unknownIfThrown<A extends Actual>(look: () => A | undefined): Observation<A> {
  try {
    return observed(look());
  } catch (error) {
    return { status: 'unknown', problem: problemOf(error) };
  }
}

/** A kind with drift, pull and undo, from how to get and set the parts of a text. */
export function documentKind<Spec extends Value>(
  machine: Machine,
  document: Document<Spec>,
): KindDefinition<Spec> {
  const {
    fileOf,
    parse,
    set,
    same = sameValue,
    describe,
    form,
    removable = () => true,
    privileged,
    bearsSecret,
    holdsSecret,
    ...rest
  } = document;
  const secretFiles = new Set<string>();
  const editor = new DocumentEditor(machine, document, secretFiles);

  async function open(file: string): Promise<Getter<Spec>> {
    try {
      return await parse(readSystemFile(machine, file) ?? '', file);
    } catch (error) {
      return () => {
        throw error;
      };
    }
  }

  return {
    ...rest,
    read: {
      async observe(lookups, { acknowledged }) {
        const seen = new Map<Lookup, Observation<Actual<Spec>>>();
        for (const [file, parts] of groupBy(lookups, ({ key }) => fileOf(key))) {
          const bringsOne = parts.some(({ declared }) => declared && bearsSecret?.(declared));
          if (bringsOne || holdsSecret?.(file, acknowledged)) secretFiles.add(file);
          const get = await open(file);
          for (const part of parts)
            seen.set(
              part,
              unknownIfThrown(() => get(part)),
            );
        }
        return lookups.flatMap((lookup) => seen.get(lookup) ?? []);
      },
      holds: (claim, state) => same(claim.spec, state.spec),
      bearsSecret,
    },
    write: {
      mayPrompt: privileged !== undefined,
      prepare: () => 'DocumentEdited',
      apply: (changes, tools) => editor.change(changes, tools),
      removable,
      remove: (changes, tools) => editor.change(changes, tools),
      reverse: (reversals, tools) => editor.reverse(reversals, tools),
      tidy: (key, step, writer) => editor.tidy(key, step, writer),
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
