import {
  type Finding,
  type Importer,
  nestsTooDeeply,
  notCarried,
  nth,
  type Origin,
  reasonOf,
  without,
} from '@niwa/kind/importing';
import {
  allOf,
  type Condition,
  type Dict,
  given,
  isDict,
  LIMITS,
  not,
  ON_A_MAC,
} from '@niwa/model';
import { doubtOf, type Entry, settled } from '../outcome/outcome.ts';
import { Flow } from '../script/flow.ts';
import { Conditions } from './conditions.ts';
import { type Call, IS_CODE, readCall, statementsOf } from './ruby.ts';

const OPENS_BLOCK =
  /^(if|unless|case|while|until|for|def|begin)\b|= (if|unless|case|begin)\b|\bdo( \|.*\|)?$/s;

/** An `if`, a `case` or any other block that is open. */
interface Block {
  /** Where its branch in hand is taken, and where a later one still may be. */
  readonly taken: Condition;
  readonly open: Condition;
  readonly subject?: readonly string[];
}

class Reader {
  readonly #importers: readonly Importer[];
  readonly #conditions = new Conditions();
  readonly #flow = new Flow();
  readonly #blocks: Block[] = [];
  #caskArgs: Dict = {};

  constructor(importers: readonly Importer[]) {
    this.#importers = importers;
  }

  /** What a statement comes to. One that only steers comes to its comments. */
  read(origin: Origin, tokens: readonly string[]): Entry[] {
    const readers = this.#importers.flatMap(
      ({ entries = {} }) =>
        (Object.hasOwn(entries, tokens[0] ?? '') && entries[tokens[0] ?? '']) || [],
    );
    const macOnly = readers.some((reader) => reader.macOnly);
    const comments: Entry = { ...origin, topic: macOnly ? 'apps' : 'cli' };
    let entries: Entry[] = [];
    const reason = reasonOf(() => {
      if (tokens.length === 0 || this.#steer(origin, tokens)) return;
      const [own, when] = this.#unmodified(tokens);
      if (this.#note(own, when)) return;
      const {
        name: type,
        args: [name, ...rest],
        options,
      } = readCall(own);
      if (typeof name !== 'string') notCarried(IS_CODE);
      if (readers.length === 0)
        notCarried(`niwa has no kind for "${type}" entries; niwa.resource can define one`);
      if (when === false) notCarried(doubtOf(when));
      const answers = readers.map((reader) =>
        reader.read({ name, rest, options, caskArgs: this.#caskArgs }),
      );
      const left = Object.keys(options).filter(
        (option) => !answers.some(({ known }) => known?.includes(option)),
      );
      const lines = without(
        answers.flatMap((answer) => answer.lines),
        left,
      );
      entries = lines.map((line, at) => ({ ...nth(origin, at), ...line, when, macOnly }));
    });
    if (tokens[0] === 'cask_args' && reason === undefined)
      return [{ ...comments, needless: 'its options are on the line of each cask below it' }];
    return entries.length > 0 ? entries : [{ ...comments, reason }];
  }

  /** Follows a statement that opens, divides or ends a block. Says whether it was one. */
  #steer(origin: Origin, tokens: readonly string[]): boolean {
    const [word = '', ...all] = tokens;
    const rest = all.at(-1) === 'then' ? all.slice(0, -1) : all;
    const branch = (open: Condition, test: Condition, subject?: Block['subject']): void => {
      const [taken, left] = [test, not(test)].map((each) => this.#flow.bounded(allOf(open, each)));
      if (
        this.#blocks.push({ taken: taken ?? false, open: left ?? false, subject }) > LIMITS.nesting
      )
        throw nestsTooDeeply(origin);
    };
    const block = /^(else|elsif|when|end)\b/.test(word) ? this.#blocks.pop() : undefined;
    if (block) {
      const { open, subject = [] } = block;
      if (word === 'else') branch(open, true);
      if (word === 'elsif') branch(open, this.#conditions.of(rest));
      if (word === 'when') branch(open, this.#conditions.ofChoice(subject, rest), subject);
      return ((word === 'else' || word.startsWith('end')) && tokens.join() !== word) ||
        rest.includes('then')
        ? notCarried(IS_CODE)
        : true;
    }
    const bare = tokens.filter((token) => !/^["']/.test(token)).join(' ');
    if (!OPENS_BLOCK.test(bare) || tokens.at(-1) === 'end') return false;
    if (word === 'case') branch(true, false, rest);
    else if (word === 'if') branch(true, this.#conditions.of(rest));
    else if (word === 'unless') branch(true, not(this.#conditions.of(rest)));
    else {
      this.#conditions.assign(word, []);
      const unknown = this.#flow.unknown(origin.text ?? '');
      if (this.#blocks.push({ taken: unknown, open: unknown }) > LIMITS.nesting)
        throw nestsTooDeeply(origin);
      notCarried(IS_CODE);
    }
    return true;
  }

  /** A statement without the `if` or `unless` at its end, and where it runs. */
  #unmodified(tokens: readonly string[]): [readonly string[], Condition] {
    const at = tokens.findIndex((token) => token === 'if' || token === 'unless');
    const test = at > 0 ? this.#conditions.of(tokens.slice(at + 1)) : true;
    const around = [this.#flow.now, ...this.#blocks.map(({ taken }) => taken)];
    const when = around.reduce((a, b) => this.#flow.bounded(allOf(a, b)));
    return [
      at > 0 ? tokens.slice(0, at) : tokens,
      allOf(when, at > 0 && tokens[at] === 'unless' ? not(test) : test),
    ];
  }

  /** Follows a statement that only bears on later ones. Says whether it was one. */
  #note(tokens: readonly string[], when: Condition): boolean {
    const [word = '', sign, ...value] = tokens;
    if (/^(return|exit|abort|raise)$/.test(word)) {
      this.#flow.jump('exit', when);
      return doubtOf(when) === '' || notCarried(IS_CODE);
    }
    if (sign === '=' || value[0] === '=')
      return (
        this.#conditions.assign(word, when === true && sign === '=' ? value : []) ||
        notCarried(IS_CODE)
      );
    if (word !== 'cask_args') return word === 'require' && /^["']socket/.test(sign ?? '');
    if (given(ON_A_MAC, when) !== true) notCarried('it gives casks other options on some machines');
    const {
      args: [table],
      options,
    }: Call = readCall(tokens);
    this.#caskArgs = { ...this.#caskArgs, ...(isDict(table) && table), ...options };
    return true;
  }
}

export function readBrewfile(
  file: string,
  text: string,
  importers: readonly Importer[],
): Finding[] {
  const reader = new Reader(importers);
  return settled(
    statementsOf(text).flatMap(({ tokens, ...place }) => reader.read({ file, ...place }, tokens)),
  );
}
