import type { Piece } from './syntax.ts';

/** What each name comes to. A section is on unless that is `false` or empty. */
export type Fillings = ReadonlyMap<string, string | boolean>;

/** A piece, with what it renders to and where. Section tags and all that is off have no width. */
export interface Span {
  readonly piece: Piece;
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** No section around it is off. A section's own tags are outside it. */
  readonly on: boolean;
  /** For text, how many sections it is in. */
  readonly depth: number;
}

export function layOut(pieces: readonly Piece[], fillings: Fillings): Span[] {
  const sections: boolean[] = [];
  let end = 0;
  return pieces.map((piece) => {
    if (piece.type === 'end') sections.pop();
    const on = sections.at(-1) ?? true;
    if (piece.type === 'if' || piece.type === 'unless')
      sections.push(on && Boolean(fillings.get(piece.name)) === (piece.type === 'if'));
    let text = '';
    if (on && piece.type === 'text') text = piece.text;
    if (on && piece.type === 'value') text = String(fillings.get(piece.name) ?? '');
    end += text.length;
    return { piece, text, start: end - text.length, end, on, depth: sections.length };
  });
}

export function textOf(spans: readonly Span[]): string {
  return spans.map(({ text }) => text).join('');
}

export function fill(pieces: readonly Piece[], fillings: Fillings): string {
  return textOf(layOut(pieces, fillings));
}

/** The indices of the spans that reach into a stretch of the text, or touch it. */
export function spansAround(spans: readonly Span[], from: number, to: number): number[] {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle]?.end ?? 0) < from) low = middle + 1;
    else high = middle;
  }
  const indices: number[] = [];
  while ((spans[low]?.start ?? Number.POSITIVE_INFINITY) <= to) indices.push(low++);
  return indices;
}
