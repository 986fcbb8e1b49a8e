import {
  ABSENT,
  type Actual,
  type Claim,
  claimOf,
  type Form,
  isList,
  orderedRecord,
  Real,
  type Rewrite,
  SEAL_IT,
  type Suggestion,
  type Value,
} from '@niwa/model';
import { type Address, keyOf, type Path } from '../shared/address.ts';
import type { Lineup } from '../shared/lineup.ts';
import { inFileOrder } from '../shared/placement.ts';
import { mapNames, markedBare, unmarkedBare } from './bare-names.ts';
import type { Format } from './format.ts';
import {
  entriesOfRuns,
  furtherEntry,
  positionOfEntry,
  type RunStarts,
  runStartsIn,
} from './git-entries.ts';
import { gitMember, gitValues } from './git-names.ts';
import { keyMember } from './order.ts';
import { secretObstacle } from './secrets.ts';
import { agree, type Spec } from './spec.ts';
import { inline } from './syntax.ts';
import type { Keys } from './text.ts';
import {
  EMPTY_OBJECT,
  isEmpty,
  isTable,
  literal,
  mapTable,
  sameMeaning,
  startsWith,
  valueAt,
} from './values.ts';

/** Half of a surrogate pair, which JSON can write and UTF-8 cannot. */
const HALF_CHARACTER = /\p{Cs}/u;

/** A value as a line says it. */
export function spelt(format: Format, value: Value): Value {
  const asLiteral = (): Value => literal(inline(format.syntax, value));
  if (isList(value)) return value.map((item) => spelt(format, item));
  if (isTable(value)) {
    if (Object.keys(value).some((name) => HALF_CHARACTER.test(name))) return asLiteral();
    return isEmpty(value) ? EMPTY_OBJECT : mapTable(value, (item) => spelt(format, item));
  }
  // Luau cannot tell `1.0` from `1`, and many readers of all three formats can.
  if (value instanceof Real) return asLiteral();
  if (typeof value === 'string') return HALF_CHARACTER.test(value) ? asLiteral() : value;
  const isLarge = typeof value === 'number' && !(Math.abs(value) <= Number.MAX_SAFE_INTEGER);
  return isLarge || typeof value === 'bigint' ? asLiteral() : value;
}

/** A key's name as a line spells it, and its value as the file has it. Nothing is `niwa.absent`. */
export type SaidKey = readonly [name: string, value: Value | undefined];

/** How the lines of a config can come to say what one file has, in that file's order. */
export class KeyRewrites {
  readonly #format: Format;
  readonly #file: string;
  readonly #keys: Keys;
  readonly #declared: (key: string) => Spec | undefined;
  readonly #runs: RunStarts;
  /** The keys whose values lie in several runs, in the file or in the lines. */
  readonly #scattered: readonly string[];
  readonly #inFileOrder: ReturnType<typeof inFileOrder>;

  /** `declared` gives what the config says of a key. */
  constructor(
    format: Format,
    file: string,
    keys: Keys,
    lineup: Lineup | undefined,
    declared: (key: string) => Spec | undefined,
  ) {
    this.#format = format;
    this.#file = file;
    this.#keys = keys;
    this.#declared = declared;
    this.#runs = keys.lines?.runs() ?? new Map();
    const declaredRuns = runStartsIn((keys.lines && lineup?.open([]).members) ?? []);
    this.#scattered = [...new Set([...this.#runs.keys(), ...declaredRuns.keys()])];
    this.#inFileOrder = inFileOrder(lineup, keys.layout);
  }

  /**
   * The forms that set these keys of a table: one that moves no other entry of their line, and one that
   * sorts it as the file is sorted. `first` names the topmost of them.
   */
  setting(table: Path, first: string, said: readonly SaidKey[]): Omit<Rewrite, 'declares'> {
    // Sorting may put a key between the values of another or take one away, which changes that one's entries.
    const scattered = this.#scattered.flatMap((name): SaidKey[] => {
      const { value, name: spelling = name } =
        this.#declared(keyOf({ file: this.#file, path: [name] })) ?? {};
      return sameMeaning(value, valueAt(this.#keys.value, [name])) ? [[spelling, value]] : [];
    });
    return {
      forms: [
        this.#form(table, said),
        { ...this.#form(table, [...scattered, ...said]), reorders: true },
      ],
      ...this.#inFileOrder(table, this.#keys.lines ? gitMember(first, 0) : keyMember(first)),
    };
  }

  suggestion(
    { path }: Address,
    { actual, declared }: { readonly actual?: Actual<Spec>; readonly declared?: Claim<Spec> },
  ): Suggestion {
    const verb = declared ? 'edit' : 'set';
    const key = keyOf({ file: this.#file, path });
    const [table, last = ''] = [path.slice(0, -1), path.at(-1)];
    if (declared && actual && agree(this.#format, declared, actual)) {
      // Only its place differs, so its value stays as it is written: computed, or a secret.
      const { forms, ...order } = this.setting(table, last, []);
      const { placement, ...spec } = declared.spec;
      return {
        rewrite: { ...order, forms: forms.slice(1), declares: new Map([[key, { spec }]]) },
        acknowledges: { ...claimOf(declared), spec },
        refusal: { verb: 'move' },
      };
    }
    if (actual?.spec.hidden) {
      const obstacle = declared?.spec.secret
        ? secretObstacle(declared.spec)
        : `its value has a copy of a secret, or looks like a credential; ${SEAL_IT}`;
      return { obstacle, refusal: { verb, value: actual.bytes } };
    }
    const lost = this.#keys.inexpressible?.find((each) => startsWith(each.path, path));
    if (lost) return { obstacle: lost.why, refusal: { verb, value: actual?.spec.value } };
    const { placement, reordered, ...spec }: Spec = actual?.spec ?? { absent: true };
    const name = declared?.spec.name ?? spec.name ?? last;
    const { forms, ...order } = this.setting(table, last, [[name, spec.value]]);
    // A line that was moved on purpose stays where it is, for the next apply.
    const isMovePending = placement && !placement.byHand;
    return {
      rewrite: { forms, ...(!isMovePending && order), declares: new Map([[key, { spec }]]) },
      refusal: { verb, value: this.#said(spec.value) },
    };
  }

  #said(value: Value | undefined): Value {
    if (value === undefined) return ABSENT;
    return mapNames(spelt(this.#format, value), (name) => markedBare(name, this.#keys.bareNames));
  }

  #form(table: Path, said: readonly SaidKey[]): Form {
    const { kind, usualFile, fold } = this.#format;
    const file = this.#file;
    const { lines, layout, bareNames } = this.#keys;
    // A key that is declared keeps the name that its line gives it.
    const entryFor = (name: string): string => {
      const declared = this.#declared(keyOf({ file, path: [...table, name] }));
      return markedBare(name, declared ? new Set(declared.bare) : bareNames);
    };
    const rankOf = lines
      ? (entry: string) => positionOfEntry(entry, this.#runs, layout)
      : (entry: string) => layout(table)(entry) ?? layout(table)(unmarkedBare(entry, new Set()));
    const entries = said
      .flatMap(([name, value]) => entriesOfRuns(entryFor(name), this.#said(value), this.#runs))
      .sort(([a], [b]) => (rankOf(a) ?? 0) - (rankOf(b) ?? 0));
    const fields = orderedRecord(entries);
    // A line may have had an entry for each of a git key's values.
    const without = said.flatMap(([name]) => {
      const old = fold && this.#declared(keyOf({ file, path: [fold(name)] }))?.value;
      const further = gitValues(old).map((_, run) => furtherEntry(name, run));
      return further.slice(1).filter((entry) => !Object.hasOwn(fields, entry));
    });
    const options = {
      ...(table.length > 0 && { within: table.map((name) => markedBare(name, bareNames)) }),
      ...(usualFile !== undefined && file !== usualFile && { file }),
    };
    const args = usualFile === undefined ? [file] : [];
    return {
      call: kind,
      args,
      fields,
      without,
      options,
      shared: true,
      scopedBy: ['within'],
      rankOf,
    };
  }
}
