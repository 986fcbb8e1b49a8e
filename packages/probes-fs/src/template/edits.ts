// What a person did to a rendering, as edits that keep clear of its values and tags wherever they can.
import { linesOf } from '@niwa/files';
import { type Hunk, hunksBetween } from '@niwa/files/hunks';
import { type Span, spansAround, textOf } from './fill.ts';

/** For all the comparisons of one file together. */
const MOST_MILLISECONDS = 3000;
const WORD = /[\p{L}\p{N}_]+|./gsu;

/** Matches any of some texts, the longest first. */
export function anyOf(texts: Iterable<string>): RegExp {
  const choices = [...new Set(texts)]
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`(${choices.join('|') || '(?!)'})`, 'g');
}

/** The same hunks, counted in characters from `origin`. */
function inCharacters(items: readonly string[], hunks: readonly Hunk[], origin: number): Hunk[] {
  const offsets = [origin];
  for (const item of items) offsets.push((offsets.at(-1) ?? 0) + item.length);
  return hunks.map(({ from, to, text }) => ({
    from: offsets[from] ?? 0,
    to: offsets[to] ?? 0,
    text,
  }));
}

/** A value with several lines is never cut. */
function linesIn(spans: readonly Span[]): string[] {
  const lines: string[] = [];
  let line = '';
  for (const { piece, text } of spans) {
    for (const part of piece.type === 'text' ? linesOf(text) : [text]) {
      line += part;
      if (piece.type !== 'text' || !part.endsWith('\n')) continue;
      lines.push(line);
      line = '';
    }
  }
  return line ? [...lines, line] : lines;
}

function trimmed(base: string, { from, to, text }: Hunk): Hunk {
  const most = Math.min(to - from, text.length);
  let [head, tail] = [0, 0];
  while (head < most && base[from + head] === text[head]) head++;
  while (head + tail < most && base[to - tail - 1] === text.at(-tail - 1)) tail++;
  return { from: from + head, to: to - tail, text: text.slice(head, text.length - tail) };
}

/** Changed lines again, word by word, with each value as one word. */
function byWords(within: readonly Span[], hunk: Hunk, timeout: number): Hunk[] | undefined {
  const values = anyOf(within.flatMap(({ piece, text }) => (piece.type === 'value' ? text : [])));
  const wordsOf = (text: string): string[] =>
    text
      .split(values)
      .flatMap((part, index) => (index % 2 === 1 ? part : (part.match(WORD) ?? [])));
  const before = within.flatMap(({ piece, text, start }) => {
    const part = text.slice(Math.max(hunk.from - start, 0), hunk.to - start);
    return piece.type === 'value' && part ? part : wordsOf(part);
  });
  const hunks = hunksBetween(before, wordsOf(hunk.text), timeout);
  return hunks && inCharacters(before, hunks, hunk.from);
}

/** In order, by offsets in the rendering. Nothing, when the two are too different to compare. */
export function editsBetween(spans: readonly Span[], live: string): Hunk[] | undefined {
  const deadline = performance.now() + MOST_MILLISECONDS;
  const [base, lines] = [textOf(spans), linesIn(spans)];
  const hunks = hunksBetween(lines, linesOf(live));
  if (!hunks) return undefined;
  const edits: Hunk[][] = [];
  for (const hunk of inCharacters(lines, hunks, 0)) {
    const within = spansAround(spans, hunk.from, hunk.to).flatMap((index) => spans[index] ?? []);
    const hasTag = within.some(
      ({ piece, on, start, end }) =>
        on && piece.type !== 'text' && start < hunk.to && (end > hunk.from || !piece.alone),
    );
    const finer =
      hasTag && hunk.text ? byWords(within, hunk, deadline - performance.now()) : [hunk];
    if (!finer) return undefined;
    edits.push(hasTag && hunk.text ? finer.map((each) => trimmed(base, each)) : finer);
  }
  return edits.flat().filter(({ from, to, text }) => from < to || text);
}
