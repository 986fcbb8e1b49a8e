import type { Condition, Dict, Machine, Value } from '@niwa/model';
import type { Finding, Origin } from './finding.ts';

/** A finding, before it is given the place that it came from. */
export type Line = Omit<Finding, keyof Origin>;

/** One command of a script, with its words worked out. */
export interface Invocation {
  readonly args: readonly string[];
  readonly asRoot: boolean;
  readonly origin: Origin;
}

/** What a command comes to. Nothing, when it is another kind's. Calls `notCarried` when no line can say it. */
export type Translator = (invocation: Invocation) => readonly Line[] | undefined;

/** One line of a Brewfile: `type "name", rest…, options`. */
export interface BrewfileEntry {
  readonly name: string;
  readonly rest: readonly Value[];
  readonly options: Dict;
}

export interface EntryReader {
  /** niwa skips it off a Mac by itself, so a test for one adds nothing. */
  readonly macOnly?: boolean;
  /** What an entry comes to, and the options that this accounts for. */
  read(entry: BrewfileEntry): {
    readonly lines: readonly Line[];
    readonly known?: readonly string[];
  };
}

/** What a tree says should be at one target. `from` is the path of what says so. */
export type Dotfile = {
  readonly from: string;
  readonly target: string;
  readonly when?: Condition;
} & (
  | { readonly type: 'file' | 'directory'; readonly mode: number }
  | { readonly type: 'link'; readonly to: string }
  | { readonly type: 'left'; readonly reason: string }
);

/** The config repo, as a place to put copies. */
export interface Shelf {
  /** Where a target's source would go, and whether that is its first choice of a place. */
  sourceFor(target: string): { source: string; usual: boolean };
  take(source: string): void;
  /** Why a file must stay out of the repo, if it must. */
  objection(path: string, target: string): string | undefined;
}

/** What one kind makes of other tools' setups. Each file or tree that is read gets a new one. */
export interface Importer {
  /** By the program's name. */
  readonly commands?: Readonly<Record<string, Translator>>;
  /** What a script's commands have said together, once it has ended. */
  findings?(): Finding[];
  /** By the entry's type. Every kind that reads a type has its say. */
  readonly entries?: Readonly<Record<string, EntryReader>>;
  dotfiles?(machine: Machine, tree: readonly Dotfile[], shelf: Shelf): Finding[];
}
