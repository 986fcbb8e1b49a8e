import { LIMITS, megabytes } from '@niwa/model';
import type { Assignment, Word, WordPart } from 'unbash';
import { notCarried } from '../finding.ts';

/** Stands for the home folder inside a word. No word of a shell's can hold it. */
export const HOME = '\0';

/** A word as a path of a config's. */
export function asPath(word: string): string {
  const path = word.replace(/^\0(?=\/|$)/, '~');
  return /^[~/][^\0]*$/.test(path) ? path : notCarried('its path depends on where the script runs');
}

/** A variable that is missing here is one whose value only running the script would tell. */
export class Variables {
  readonly #values = new Map<string, readonly string[]>([['HOME', [HOME]]]);
  #expanded = 0;

  set(name: string, values: readonly string[] | undefined): void {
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

  /** Runs `body` with a function's arguments as `$1` and so on. */
  calling(args: readonly string[], body: () => void): void {
    const names = ['@', ...'123456789'];
    const outer = names.map((name) => this.#values.get(name));
    for (const [at, name] of names.entries())
      this.set(name, at === 0 ? args : args.slice(at - 1, at));
    body();
    for (const [at, name] of names.entries()) this.set(name, outer[at]);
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
