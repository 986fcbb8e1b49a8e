// Carries a person's edit of a rendering back into its template.
import { linesOf } from '@niwa/files';
import type { Hunk } from '@niwa/files/hunks';
import { editsBetween } from './edits.ts';
import { type Fillings, layOut, type Span, spansAround, textOf } from './fill.ts';
import { BOM, type Piece, type Syntax, type Tag } from './syntax.ts';

export interface Rendering {
  readonly syntax: Syntax;
  readonly template: string;
  readonly fillings: Fillings;
  /** The names whose values are secret. */
  readonly secrets: ReadonlySet<string>;
}

/** A template that renders to the very text that was given, or why there is none. */
export type Carried =
  | {
      readonly template: string;
      readonly fault?: undefined;
      /** A section tag beside which lines were added. They could belong on either side of it. */
      readonly edge?: Tag;
    }
  /** `tags` are all the values that were changed, or else the section tags that are in the way. */
  | {
      readonly fault: 'value' | 'section';
      readonly tags: readonly Tag[];
      readonly template: string;
    }
  | { readonly fault: 'size' | 'spelling' | 'proof' };

/** How far from a value its surroundings are compared. */
const NEAR = 80;
const INDENTED_LINES = /^[ \t]+\S.*\n$/s;
const GOES_ON = /^[ \t]*[\p{L}\p{N}]/u;
const ENDS_A_VALUE = /^[\s"'`,;=()[\]{}<>]/;
const ENDS_A_SECRET = /^[\s"']/;

/** A file that was saved with other line ends, or a BOM, has had that done to its sections that are off too. */
function savedAlike({ syntax, template, fillings }: Rendering, live: string): string {
  const base = textOf(layOut(syntax.parse(template), fillings));
  const isAll = (text: string, crlf: boolean): boolean =>
    text.includes('\n') && !(crlf ? /(?<!\r)\n/ : /\r\n/).test(text);
  let text = template;
  if (isAll(base, false) && isAll(live, true)) text = text.replace(/\r?\n/g, '\r\n');
  if (isAll(base, true) && isAll(live, false)) text = text.replaceAll('\r\n', '\n');
  if (live.startsWith(BOM)) return base.startsWith(BOM) ? text : BOM + text;
  return text.startsWith(BOM) ? text.slice(1) : text;
}

/**
 * The text piece that takes what was typed at an offset. At the edge of a section, indented lines
 * stay with the line above, other lines go outside the section, and the start of a line goes with
 * the rest of that line.
 */
function homeOf(spans: readonly Span[], at: number, text: string): number | undefined {
  const around = spansAround(spans, at, at);
  const isAlone = (index: number): boolean => {
    const piece = spans[index]?.piece;
    return piece !== undefined && piece.type !== 'text' && piece.alone === true;
  };
  const earliest = text.endsWith('\n') ? 0 : (around.findLast(isAlone) ?? 0);
  const homes = around.filter(
    (index) => index >= earliest && spans[index]?.on && spans[index].piece.type === 'text',
  );
  const depthOf = (index: number): number => spans[index]?.depth ?? 0;
  const least = homes.reduce((depth, index) => Math.min(depth, depthOf(index)), Infinity);
  const outermost = homes.filter((index) => depthOf(index) === least);
  if (outermost[0] === homes[0] || INDENTED_LINES.test(text)) return homes[0];
  return outermost.findLast((index) => isAlone(index - 1)) ?? outermost[0];
}

/** The tags that an edit cannot be made around. */
function tagsUnder(spans: readonly Span[], base: string, { from, to, text }: Hunk): Tag[] {
  return spansAround(spans, from, to).flatMap((index) => {
    const { piece, on, start = 0, end = 0 } = spans[index] ?? {};
    if (!on || !piece || piece.type === 'text') return [];
    const isInside = from < end && to > start;
    if (isInside && (piece.type === 'value' || text)) return piece;
    // With its line gone, it would join the next one on every machine where it comes to something.
    const lineEnd = start === end && start >= from && !piece.alone ? base.indexOf('\n', start) : -1;
    return lineEnd >= 0 && lineEnd < to && !text.includes('\n') ? piece : [];
  });
}

/** The section tag that touches an edit which adds lines, if one does. */
function edgeBeside(spans: readonly Span[], base: string, { from, to, text }: Hunk): Tag[] {
  const linesIn = (part: string): number => linesOf(part).filter((line) => line.trim()).length;
  if (!text.includes('\n') || linesIn(text) <= linesIn(base.slice(from, to))) return [];
  return spansAround(spans, from, to).flatMap((index) => {
    const { piece, on } = spans[index] ?? {};
    return on && piece && piece.type !== 'text' && piece.type !== 'value' ? piece : [];
  });
}

/** Pieces alternate between text and tags, and still do afterwards. */
function edited(spans: readonly Span[], edits: readonly Hunk[]): Piece[] {
  const cuts = new Map<number, Hunk[]>();
  for (const { from, to, text } of edits) {
    const covered = spansAround(spans, from, to).filter((index) => {
      const span = spans[index];
      return span?.piece.type === 'text' && span.text && span.start < to && span.end > from;
    });
    const indices = from < to ? covered : [homeOf(spans, from, text) ?? -1];
    for (const [count, index] of indices.entries()) {
      const own = cuts.get(index) ?? [];
      own.push({ from, to, text: count === 0 ? text : '' });
      cuts.set(index, own);
    }
  }
  const pieces = spans.map(({ piece, start }, index): Piece => {
    if (piece.type !== 'text') return piece;
    let [text, done] = ['', 0];
    for (const cut of cuts.get(index) ?? []) {
      text += piece.text.slice(done, Math.max(cut.from - start, 0)) + cut.text;
      done = cut.to - start;
    }
    return { type: 'text', text: text + piece.text.slice(done) };
  });
  // A last tag with no line end needs one, once something follows it.
  const [tag, rest] = pieces.slice(-2);
  if (tag?.type === 'text' || !tag?.alone || tag.source.endsWith('\n')) return pieces;
  if (rest?.type !== 'text' || !rest.text) return pieces;
  return pieces.with(-2, { ...tag, source: tag.source + (/\r?\n/.exec(rest.text)?.[0] ?? '\n') });
}

/** What is on each side of a value, read outward from it. */
function surroundings(text: string, { start, end }: Span): [string, string] {
  const left = [...text.slice(Math.max(start - NEAR, 0), start)].reverse().join('');
  return [left || '\n', text.slice(end, end + NEAR) || '\n'];
}

/** The values that are still there, but with something new so close that it may be more of them. */
function lengthened(before: readonly Span[], after: readonly Span[], rendering: Rendering): Tag[] {
  const [old, next] = [textOf(before), textOf(after)];
  return before.flatMap((span, index) => {
    const { piece, on, text } = span;
    const moved = after[index];
    if (!on || piece.type !== 'value' || !moved) return [];
    const ends = rendering.secrets.has(piece.name) ? ENDS_A_SECRET : ENDS_A_VALUE;
    const was = surroundings(old, span);
    const runsOn = surroundings(next, moved).some((is, side) => {
      const earlier = was[side] ?? '';
      if (GOES_ON.test(is) && !GOES_ON.test(earlier)) return true;
      return is[0] !== earlier[0] && !(text && ends.test(is));
    });
    return runsOn ? piece : [];
  });
}

/** Every tag stays, in its order, and so does all the text of the sections that are off. */
export function carry(rendering: Rendering, live: string): Carried {
  const { syntax, fillings } = rendering;
  const template = savedAlike(rendering, live);
  const spans = layOut(syntax.parse(template), fillings);
  const base = textOf(spans);
  const edits = editsBetween(spans, live);
  if (!edits) return { fault: 'size' };

  const under = edits.map((edit) => tagsUnder(spans, base, edit));
  const clear = edits.filter((_, index) => under[index]?.every(({ type }) => type !== 'value'));
  const pieces = edited(spans, clear);
  const values = [
    ...under.flat().filter(({ type }) => type === 'value'),
    ...lengthened(spans, layOut(pieces, fillings), rendering),
  ];
  if (values.length > 0) return { fault: 'value', tags: values, template };
  if (under.flat().length > 0) return { fault: 'section', tags: under.flat(), template };

  const spelt = syntax.spell(pieces);
  if (spelt === undefined) return { fault: 'spelling' };
  const proof = syntax.parse(spelt);
  const isAsMeant = (piece: Piece, index: number): boolean => {
    const meant = pieces[index];
    return piece.type === 'text'
      ? meant?.type === 'text' && piece.text === meant.text
      : piece.type === meant?.type && piece.source === meant.source;
  };
  const holds = proof.length === pieces.length && proof.every(isAsMeant);
  const [edge] = edits.flatMap((edit) => edgeBeside(spans, base, edit));
  return holds && textOf(layOut(proof, fillings)) === live
    ? { template: spelt, edge }
    : { fault: 'proof' };
}
