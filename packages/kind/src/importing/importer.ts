import type { Dict, Machine, Value } from '@niwa/model';
import type { Dotfile, Shelf } from './dotfile.ts';
import type { Finding, Origin } from './finding.ts';

/** A finding, before it is given the place that it came from. */
export interface Line extends Omit<Finding, keyof Origin> {
  /** A later line with this key takes its place, as a later command would undo its work. */
  readonly key?: string;
  /** The path that it puts something at. As the `key` too, it replaces what was there. */
  readonly fills?: string;
  /** The file that it adds to, so that it is lost if a later line replaces that. */
  readonly edits?: string;
  /** The programs and paths that it brings, where its form does not name them. */
  readonly brings?: readonly string[];
  /** The commands by which a script asks whether it is there already. */
  readonly checks?: Pick<RegExp, 'test'>;
}

/** One command of a script, with its words worked out. */
export interface Invocation {
  readonly args: readonly string[];
  readonly asRoot: boolean;
  readonly origin: Origin;
  /** A word as a path of a config's, from the folder that the script is in by then. */
  path(word: string): string;
  /** The whole path of the file that a word names, if that lies in the script's own tree. */
  ownFile(word: string): string | undefined;
}

/**
 * What a command comes to: no lines when it is needless, and nothing when it is another kind's.
 * Calls `notCarried` when no line can say it.
 */
export type Translator = (invocation: Invocation) => readonly Line[] | undefined;

/** One line of a Brewfile: `type "name", rest…, options`. */
export interface BrewfileEntry {
  readonly name: string;
  readonly rest: readonly Value[];
  readonly options: Dict;
  /** What `cask_args` has said so far. */
  readonly caskArgs: Dict;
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

/** What one kind makes of other tools' setups. Each file or tree that is read gets a new one. */
export interface Importer {
  /** niwa skips its kind off a Mac by itself, so a test for one adds nothing. */
  readonly macOnly?: boolean;
  /** What it comes to when a script runs what it fetches from an address. */
  installer?(url: string): readonly Line[] | undefined;
  /** What it comes to when a script adds whole commands to the end of a shell's startup file. */
  appended?(file: string, text: string): readonly Line[];
  /** By the program's name. */
  readonly commands?: Readonly<Record<string, Translator>>;
  /** What a script's commands have said together, once it has ended. */
  findings?(): Finding[];
  /** By the entry's type. Every kind that reads a type has its say. */
  readonly entries?: Readonly<Record<string, EntryReader>>;
  /** What a launchd plist comes to. Calls `notCarried` when no line can say it. */
  job?(machine: Machine, plist: Uint8Array): Line;
  /** Each kind takes the types of dotfile that are its own. */
  dotfiles?(machine: Machine, tree: readonly Dotfile[], shelf: Shelf): Finding[];
}
