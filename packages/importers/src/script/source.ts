import { commentText, type Origin } from '@niwa/kind/importing';
import { forEachChild, type ParsedScript, type SyntaxNode } from 'unbash';
import { type Repaired, repaired } from './repair.ts';

export interface Span {
  readonly pos: number;
  readonly end: number;
}

/** The last of some ascending numbers that is no more than `most`, by its index. */
function lastUpTo(numbers: readonly number[], most: number): number {
  let [low, high] = [0, numbers.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((numbers[middle] ?? 0) <= most) low = middle;
    else high = middle;
  }
  return low;
}

/** Where each command and here-document ends. Whatever starts with `#` between them is a comment. */
function endsIn(script: ParsedScript): number[] {
  const ends: number[] = [];
  const waiting: SyntaxNode[] = [...script.commands];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (node.type === 'Command' || node.type === 'HereDocBody') ends.push(node.end);
    if (node.type !== 'Word' && node.type !== 'HereDocBody')
      forEachChild(node, (child) => void waiting.push(child));
  }
  return ends.sort((a, b) => a - b);
}

/** A script's text: where each command stands, and the comments, which the parser passes over. */
export class Source {
  readonly file: string;
  readonly text: string;
  readonly script: ParsedScript;
  readonly broken: Repaired['broken'];
  readonly #odd: Repaired['odd'];
  readonly #lineStarts: readonly number[];
  readonly #ends: readonly number[];
  /** The gaps whose comments have been handed out, and the commands that have had the one beside them. */
  readonly #passed = new Set<number>();
  readonly #taken = new Set<number>();
  readonly #waiting: string[] = [];

  constructor(file: string, original: string) {
    const { text, script, odd, broken } = repaired(original);
    [this.file, this.text, this.script, this.broken, this.#odd] = [file, text, script, broken, odd];
    this.#lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
    this.#ends = [/^#![^\n]*/.exec(text)?.[0].length ?? 0, ...endsIn(script)];
  }

  place({ pos, end }: Span): Origin {
    const line = lastUpTo(this.#lineStarts, pos) + 1;
    return { file: this.file, line, text: this.#odd.get(line) ?? this.text.slice(pos, end) };
  }

  /** A command's place, with the comments that no earlier command has taken. */
  take(span: Span): Origin {
    this.pass(span);
    const rest = this.text.slice(span.end, span.end + 1000);
    const [, comment] = /^[^\n#"']*?[ \t](#[^\n]*)/.exec(rest) ?? [];
    const fresh = this.#taken.size < this.#taken.add(span.end).size && comment !== undefined;
    return {
      ...this.place(span),
      above: this.#waiting.splice(0),
      beside: fresh ? commentText(comment)[0] : undefined,
    };
  }

  /** Goes past a command that leaves no line. With `ownComments`, those right above it go with it. */
  pass({ pos }: Span, ownComments = false): void {
    const start = this.#ends[lastUpTo(this.#ends, pos)] ?? 0;
    if (this.#passed.size === this.#passed.add(start).size) return;
    // The first piece is the end of an earlier line, unless it starts the file.
    const lines = this.text
      .slice(start, pos)
      .split('\n')
      .slice(start > 0 ? 1 : 0);
    const isComment = (line: string): boolean => /^\s*#/.test(line);
    const own = ownComments
      ? lines.slice(0, -1).findLastIndex((line) => !isComment(line)) + 1
      : lines.length;
    for (const line of lines.slice(0, own).filter(isComment))
      this.#waiting.push(...commentText(line));
  }

  /** Whatever comments are left at the end. */
  rest(): Origin {
    return this.take({ pos: this.text.length, end: this.text.length });
  }
}
