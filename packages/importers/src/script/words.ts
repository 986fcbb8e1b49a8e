import { HOME, notCarried } from '@niwa/kind/importing';
import { LIMITS, megabytes } from '@niwa/model';
import type { Assignment, Word, WordPart } from 'unbash';

type Values = readonly string[] | undefined;

const POSITIONAL = ['@', ...'123456789'];

/** A variable that is missing here is one whose value only running the script would tell. */
export class Variables {
  readonly #values = new Map<string, readonly string[]>([['HOME', [HOME]]]);
  readonly #isZsh: boolean;
  /** The outer values of the innermost function's own variables, and of the innermost subshell's. */
  #hidden?: Map<string, Values>;
  #undo?: Map<string, Values>;
  #expanded = 0;

  constructor(isZsh: boolean) {
    this.#isZsh = isZsh;
  }

  set(name: string, values: Values): void {
    if (!this.#undo?.has(name)) this.#undo?.set(name, this.#values.get(name));
    if (values) this.#values.set(name, values);
    else this.#values.delete(name);
  }

  /** Throws, having forgotten the old value, if the new one cannot be known. */
  assign({ name, value, append, index }: Assignment): void {
    let values: string[] | undefined;
    try {
      if (index) notCarried('it sets one item of an array');
      const old = append ? (this.#values.get(name) ?? []) : [];
      values =
        value.type === 'ArrayValue'
          ? [...old, ...value.elements.flatMap((word) => this.expand(word))]
          : [old.join('') + this.expand(value, true).join(' ')];
    } finally {
      this.set(name, values);
    }
  }

  /** Of every name in a text, which may change any of them. */
  forget(text: string): void {
    for (const name of text.match(/[a-z_]\w*/gi) ?? []) this.set(name, undefined);
  }

  /** Makes a variable a function's own, so that its outer value comes back at the end. */
  declareLocal(name: string): void {
    if (!this.#hidden?.has(name)) this.#hidden?.set(name, this.#values.get(name));
  }

  /** Runs `body` with a function's arguments as `$1` and so on. */
  calling(args: readonly string[], body: () => void): void {
    const outer = this.#hidden;
    const hidden = new Map(POSITIONAL.map((name) => [name, this.#values.get(name)]));
    this.#hidden = hidden;
    this.#setArguments(args);
    body();
    for (const [name, values] of hidden) this.set(name, values);
    this.#hidden = outer;
  }

  /** With no count, nothing is known of the arguments any more. */
  shift(count?: number): void {
    this.#setArguments(count === undefined ? undefined : this.#values.get('@')?.slice(count));
  }

  /** What a subshell sets ends with it. */
  inSubshell(body: () => void): void {
    const outer = this.#undo;
    const undo = new Map<string, Values>();
    this.#undo = undo;
    body();
    for (const [name, values] of undo) this.set(name, values);
    this.#undo = outer;
  }

  #setArguments(args: Values): void {
    for (const [at, name] of POSITIONAL.entries())
      this.set(name, at === 0 ? args : args?.slice(at - 1, at));
  }

  /** The arguments that a word becomes. In an assignment, nothing is split or matched. */
  expand({ text, value, parts }: Word, quoted = false): string[] {
    const literal = { type: 'Literal', value, text, pos: 0, end: 0 } as const;
    let fields = [''];
    let isEmpty = true;
    for (const part of parts ?? [literal]) {
      if (part.type === 'BraceExpansion' && !quoted) {
        const choices =
          /^\{[\w ,./@-]*\}$/.test(part.text) && !part.text.includes('..') && fields.length < 100;
        if (!choices) notCarried('its braces are more than a plain list');
        fields = fields.flatMap((field) =>
          part.text
            .slice(1, -1)
            .split(',')
            .map((each) => field + each),
        );
        isEmpty = false;
        continue;
      }
      const [first, ...rest] = this.#part(part, quoted);
      if (first === undefined) continue;
      isEmpty = false;
      fields =
        rest.length === 0
          ? fields.map((field) => field + first)
          : [fields.join('') + first, ...rest];
    }
    this.#expanded += fields.reduce((sum, field) => sum + field.length + 1, 0);
    if (this.#expanded > 8 * LIMITS.scriptFileBytes) {
      notCarried(`the script's words come to more than ${megabytes(8 * LIMITS.scriptFileBytes)}`);
    }
    if (isEmpty) return [];
    return /^~(\/|$)/.test(text) ? fields.map((field) => HOME + field.slice(1)) : fields;
  }

  #part(part: WordPart, quoted: boolean): string[] {
    switch (part.type) {
      case 'Literal':
      case 'SingleQuoted':
      case 'AnsiCQuoted':
        return [part.type === 'AnsiCQuoted' ? part.value.replace(/\0.*/s, '') : part.value];
      case 'DoubleQuoted': {
        const pieces = part.parts.map((inner) => this.#part(inner, true));
        return pieces.length === 1
          ? (pieces[0] ?? [])
          : [pieces.map((piece) => piece.join(' ')).join('')];
      }
      case 'SimpleExpansion':
      case 'ParameterExpansion': {
        const [, name, all] = /^\$\{?(\w+|@)(\[@\])?\}?$/.exec(part.text) ?? [];
        const known = name === undefined ? undefined : this.#values.get(name);
        if (!known) notCarried(`${part.text} is known only when the script runs`);
        const values = all || name === '@' ? [...known] : [known[0] ?? ''];
        // zsh gives all of an array, and splits nothing.
        if (this.#isZsh)
          return quoted && !all && name !== '@'
            ? [known.join(' ')]
            : known.filter((each) => quoted || each);
        return quoted ? values : values.flatMap((each) => each.match(/[^ \t\n]+/g) ?? []);
      }
      case 'Glob':
      case 'BraceExpansion':
        return quoted
          ? [part.text]
          : notCarried(`its ${part.text} matches files when the script runs`);
      default:
        return notCarried('it uses the output of a command, and niwa runs none');
    }
  }
}
