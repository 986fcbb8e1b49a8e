import { count } from '@niwa/sdk/internal/words';
import stringWidth from 'string-width';

export type Tone = 'good' | 'change' | 'caution' | 'bad' | 'quiet' | 'strong';

export type Span = string | { readonly text: string; readonly tone: Tone };

/** Screens are built from these, never from escape codes, so that no text can pass for one. */
export type Line = string | readonly Span[];

export function tone(name: Tone, text: string): Span {
  return { text, tone: name };
}

export function spansOf(line: Line): readonly Span[] {
  return typeof line === 'string' ? [line] : line;
}

export function textOf(span: Span): string {
  return typeof span === 'string' ? span : span.text;
}

/** Controls, and the marks that reorder or hide text. A tab does no harm. */
const UNPRINTABLE = /[^\P{Cc}\t]|[\u202a-\u202e\u2066-\u2069\ufeff]/gu;

export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => {
    const code = character.charCodeAt(0);
    // Unicode has a picture for each ASCII control, in the same order.
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : `\\u{${code.toString(16)}}`;
  });
}

export function width(text: string): number {
  return stringWidth(printable(text));
}

export function padding(text: string, columns: number): string {
  return ' '.repeat(Math.max(0, columns - width(text)));
}

/** Blocks of lines with one blank line between those that have any. */
export function paragraphs(...blocks: readonly (readonly Line[])[]): Line[] {
  return blocks
    .filter((block) => block.length > 0)
    .flatMap((block, index) => (index === 0 ? block : ['', ...block]));
}

export function ago(when: string | undefined, now: Date): string {
  const minutes = Math.floor((now.getTime() - Date.parse(when ?? '')) / 60_000);
  if (Number.isNaN(minutes)) return 'at an unknown time';
  if (minutes < 1) return 'just now';
  if (minutes < 120) return `${count(minutes, 'minute')} ago`;
  return `${minutes < 2880 ? count(Math.floor(minutes / 60), 'hour') : count(Math.floor(minutes / 1440), 'day')} ago`;
}

/** Cells, lined up in columns. */
export function columns(rows: readonly (readonly string[])[]): string[] {
  const widths = (rows[0] ?? []).map((_, index) =>
    rows.reduce((most, row) => Math.max(most, width(row[index] ?? '')), 0),
  );
  return rows.map((row) =>
    row
      .map((cell, index) => cell + padding(cell, widths[index] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}
