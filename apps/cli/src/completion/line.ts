/** A command line as far as the cursor, without its quotes. */
export interface TypedLine {
  /** The finished words, after the program's name. */
  readonly words: readonly string[];
  /** The word in hand, which may be empty. */
  readonly typed: string;
  /** The quote that is still open, if one is. */
  readonly quote: string;
}

/** A shell's own splitter would refuse an open quote, which is usual in a line that is being typed. */
export function readLine(line: string): TypedLine {
  const words: string[] = [];
  let word: string | undefined;
  let quote = '';
  for (let at = 0; at < line.length; at++) {
    const [character, next] = [line.charAt(at), line.charAt(at + 1)];
    const escapes = quote === '' || (quote === '"' && '"$`\\'.includes(next));
    if (character === '\\' && escapes) {
      if (next !== '\n') word = (word ?? '') + next;
      at++;
    } else if (quote === '' ? `"'`.includes(character) : character === quote) {
      quote = quote === '' ? character : '';
      word ??= '';
    } else if (quote === '' && /[ \t\n]/.test(character)) {
      if (word !== undefined) words.push(word);
      word = undefined;
    } else {
      word = (word ?? '') + character;
    }
  }
  return { words: words.slice(1), typed: word ?? '', quote };
}

function escaped(text: string, quote: string): string {
  if (quote === "'") return text.replaceAll("'", `'\\''`);
  if (quote === '"') return text.replace(/["$`\\]/g, '\\$&').replaceAll('!', '"\\!"');
  return text.replace(/~(?!\/)|[^\w@%+=:,./~\u0080-\uffff-]/g, '\\$&');
}

/**
 * bash quotes nothing, and replaces only the `tail` of a word: what follows a colon, an equals sign
 * or an open quote. So that stays as it was typed, and the rest of the word is added to it.
 */
export function forBash({ typed, quote }: TypedLine, tail: string, word: string): string {
  // Where two words part at an escape, bash has put in just its backslash.
  const whole = quote === "'" ? tail : tail.replace(/(?<!\\)((?:\\\\)*)\\$/, '$1');
  return whole + escaped(word.slice(typed.length), quote);
}
