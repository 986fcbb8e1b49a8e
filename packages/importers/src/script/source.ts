import { commentText, type Origin } from '@niwa/kind/importing';

interface Span {
  readonly pos: number;
  readonly end: number;
}

/** A script's text: where each command stands, and the comments, which the parser passes over. */
export class Source {
  readonly #file: string;
  readonly #text: string;
  readonly #lineStarts: readonly number[];
  /** All before this has been handed out. */
  #read: number;
  #waiting: string[] = [];

  constructor(file: string, text: string) {
    this.#file = file;
    this.#text = text;
    this.#lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
    this.#read = /^#![^\n]*/.exec(text)?.[0].length ?? 0;
  }

  place({ pos, end }: Span): Origin {
    let [low, high] = [0, this.#lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.#lineStarts[middle] ?? 0) <= pos) low = middle;
      else high = middle;
    }
    return { file: this.#file, line: low + 1, text: this.#text.slice(pos, end) };
  }

  /** A command's place, with the comments that no earlier command has taken. */
  take(span: Span): Origin {
    this.pass(span);
    const rest = this.#text.slice(span.end, span.end + 1000);
    const [, comment] = /^[^\n#"']*?[ \t](#[^\n]*)/.exec(rest) ?? [];
    const fresh = this.#read === span.end && comment !== undefined;
    return {
      ...this.place(span),
      above: this.#waiting.splice(0),
      beside: fresh ? commentText(comment)[0] : undefined,
    };
  }

  /** Goes past a command that leaves no line. With `ownComments`, those right above it go with it. */
  pass({ pos, end }: Span, ownComments = false): void {
    // The first piece is the end of an earlier line, unless it starts the file.
    const lines = this.#text
      .slice(this.#read, Math.max(pos, this.#read))
      .split('\n')
      .slice(this.#read > 0 ? 1 : 0);
    const isComment = (line: string): boolean => /^\s*#/.test(line);
    const own = ownComments
      ? lines.slice(0, -1).findLastIndex((line) => !isComment(line)) + 1
      : lines.length;
    for (const line of lines.slice(0, own).filter(isComment))
      this.#waiting.push(...commentText(line));
    this.#read = Math.max(this.#read, end);
  }

  /** Whatever comments are left at the end. */
  rest(): Origin {
    return this.take({ pos: this.#text.length, end: this.#text.length });
  }
}
