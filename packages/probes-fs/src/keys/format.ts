import type { Need } from '@niwa/kind';
import type { Dict, Value } from '@niwa/model';
import type { Path } from '../shared/address.ts';
import type { FileLayout, Member } from '../shared/lineup.ts';
import type { RunStarts } from './git-entries.ts';
import type { Reordering } from './order.ts';
import type { Splice } from './splices.ts';
import type { Syntax } from './syntax.ts';

/** A key that stands in its table more than once, and where it does so again. */
export interface Duplicate {
  readonly path: Path;
  readonly at: number;
}

/** Something in a file that no line can say, so that a value which holds it would not travel whole. */
export interface Inexpressible {
  readonly path: Path;
  readonly why: string;
}

/** The order that an edit is to give the keys which are new, or which move. No other key moves. */
export interface Arrangement {
  /** In the order that they should have. Nothing, if that is not known. */
  membersOf(table: Path): readonly Member[] | undefined;
  moves(table: Path, id: string): boolean;
}

/** A parsed text. */
export interface Sheet {
  readonly value: Dict;
  readonly duplicates: readonly Duplicate[];
  /** How the text writes the names that `Format.fold` has folded. */
  readonly spellings?: ReadonlyMap<string, string>;
  /** The names that a line must mark as bare to say them as the text does. */
  readonly bareNames?: ReadonlySet<string>;
  readonly inexpressible?: readonly Inexpressible[];
  /** Whether a table is there only through the keys in it. */
  isImplicit?(path: Path): boolean;
  /** What would make the text say this. It is parsed again before it is believed. */
  splices(wanted: Dict, spellings: ReadonlyMap<string, string>, arrangement: Arrangement): Splice[];
  /** What would put a table's entries in this order, as far as the format lets them move. */
  reorder?(reordering: Reordering): Splice[];
  /** For a format in which each value of a key is a line, with a position of its own. */
  readonly lines?: { readonly layout: FileLayout; members(): Member[]; runs(): RunStarts };
}

export interface Parser {
  /** Throws `Malformed`. */
  parse(text: string): Sheet | Promise<Sheet>;
  /** One value that stands alone. Throws `Malformed`. */
  literal(text: string): Value;
}

export interface Format {
  /** The name of its kind, and of its call. */
  readonly kind: string;
  readonly syntax: Syntax;
  /** The files that `niwa add keys` takes to have it. */
  readonly names: RegExp;
  /** The program that parses it, if niwa does not. */
  readonly needs?: Need;
  /** The most lines and commas that a text may have, for a parser that takes kilobytes of memory for each. */
  readonly mostEntries?: number;
  /** No run pays for a parser that it does not use. */
  load(): Promise<Parser>;
  /** The one spelling of a name, where there are several. */
  fold?(name: string): string;
  /** A value as a line that declares `like` would say it, where there are several ways. */
  understand?(value: Value, like: Value | undefined): Value;
  /** A name in quotes may be another than the bare one. */
  readonly hasBareNames?: boolean;
  /** Whether a key with this value has no order among its neighbours. */
  isUnordered?(value: Value): boolean;
  /** The file of a call that names none. */
  readonly usualFile?: string;
}
