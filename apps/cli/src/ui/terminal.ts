import readline from 'node:readline';
import { text } from 'node:stream/consumers';
import { maskedReport } from '@niwa/sdk/internal/masking';
import picocolors from 'picocolors';
import { type Line, printable, spansOf, type Tone } from './text.ts';

const colors = picocolors.createColors(true);
const PAINTS: Readonly<Record<Tone, (text: string) => string>> = {
  good: colors.green,
  change: colors.cyan,
  caution: colors.yellow,
  bad: colors.red,
  quiet: colors.dim,
  strong: colors.bold,
};
const ERASE_LINE = '\r\u001b[2K';

function isScreen(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== 'dumb';
}

function wantsColor(stream: NodeJS.WriteStream): boolean {
  const forced = process.env.FORCE_COLOR;
  return (!!forced && forced !== '0') || (isScreen(stream) && !process.env.NO_COLOR);
}

function render(line: Line, color: boolean): string {
  return spansOf(line)
    .map((span) => {
      if (typeof span === 'string') return printable(span);
      return color ? PAINTS[span.tone](printable(span.text)) : printable(span.text);
    })
    .join('');
}

/** All that niwa prints or asks. Reports go to stdout; questions and progress go to stderr. */
export class Terminal {
  #typed?: { reader: readline.Interface; lines: AsyncIterator<string> };
  /** Reports may use marks, because a person is reading them. */
  readonly decorated: boolean = isScreen(process.stdout);
  /** A line can be drawn and drawn over. */
  readonly animated: boolean = isScreen(process.stderr);
  /** All that is printed passes it. Until a config has been opened, only what was typed can be. */
  gate: { mask(text: string): string } = { mask: (text) => text };
  #statusShown = false;

  constructor() {
    // A reader that has gone away, as `head` does, is no reason to stop an apply half way.
    for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  }

  /** Somebody is there to answer. */
  get interactive(): boolean {
    return process.stdin.isTTY === true;
  }

  get columns(): number {
    return process.stdout.columns || process.stderr.columns || 100;
  }

  print(lines: readonly Line[]): void {
    this.#write(process.stdout, lines);
  }

  warn(lines: readonly Line[]): void {
    this.#write(process.stderr, lines);
  }

  /** `version` is that of the report's shape. Fields may be added under it, but never changed. */
  json(report: object): void {
    this.status(undefined);
    process.stdout.write(`${JSON.stringify({ ...maskedReport(this.gate, report), version: 1 })}\n`);
  }

  /** A line that the next one replaces. */
  status(line: Line | undefined): void {
    if (this.#statusShown) process.stderr.write(ERASE_LINE);
    this.#statusShown = line !== undefined;
    if (line !== undefined) process.stderr.write(this.#render([line], process.stderr));
  }

  /** One line, trimmed and in lower case; nothing at the end of input or on an interruption. */
  async ask(question: Line, signal?: AbortSignal): Promise<string | undefined> {
    this.status(undefined);
    process.stderr.write(`${this.#render([question], process.stderr)} `);
    const answer = await this.#nextLine(signal);
    if (answer === undefined) process.stderr.write('\n');
    return answer?.trim().toLowerCase();
  }

  /** A line that is not echoed. Off a terminal it is the first line of input, or `all` of it. */
  async askHidden(question: string, { all = false } = {}): Promise<string> {
    if (!this.interactive) return all ? text(process.stdin) : ((await this.#nextLine()) ?? '');
    // The reader of earlier answers would hear this one too, and give it as the next.
    this.#typed?.reader.close();
    this.#typed = undefined;
    // With a terminal but no output, readline edits the line as usual and shows nothing.
    const reader = readline.createInterface({
      input: process.stdin,
      terminal: true,
      historySize: 0,
    });
    process.stderr.write(`${printable(question)} `);
    const answer = await new Promise<string>((resolve) => {
      reader.once('line', resolve).once('close', () => resolve(''));
    });
    reader.close();
    process.stderr.write('\n');
    return answer;
  }

  #write(stream: NodeJS.WriteStream, lines: readonly Line[]): void {
    if (lines.length === 0) return;
    this.status(undefined);
    stream.write(`${this.#render(lines, stream)}\n`);
  }

  #render(lines: readonly Line[], stream: NodeJS.WriteStream): string {
    const color = wantsColor(stream);
    return maskedReport(this.gate, lines)
      .map((line) => render(line, color))
      .join('\n');
  }

  /** Between questions stdin is let go, so that an installer can read a password from it. */
  async #nextLine(signal?: AbortSignal): Promise<string | undefined> {
    if (!this.#typed) {
      const reader = readline.createInterface({ input: process.stdin, terminal: false });
      this.#typed = { reader, lines: reader[Symbol.asyncIterator]() };
    }
    process.stdin.resume();
    const waiting = this.#typed.lines;
    const next = await new Promise<IteratorResult<string> | undefined>((resolve, reject) => {
      const stop = (): void => resolve(undefined);
      if (signal?.aborted) return stop();
      signal?.addEventListener('abort', stop);
      waiting
        .next()
        .then(resolve, reject)
        .finally(() => signal?.removeEventListener('abort', stop));
    });
    process.stdin.pause();
    return next?.done ? undefined : next?.value;
  }
}
