// In a list whose lines stand each for itself, a section of whole lines needs no variants: its lines
// simply have its condition. That keeps many questions from multiplying.
import type { Piece } from './pieces.ts';

const OPENS = /^[ \t]*\n/;

/** Whether what these print surely starts by ending a line. `otherwise` is for when they print nothing. */
function opensLine(pieces: readonly Piece[], otherwise: boolean): boolean {
  return pieces.reduceRight((later, piece) => opens(piece, later), otherwise);
}

function opens(piece: Piece, later: boolean): boolean {
  if (piece.type === 'text') return OPENS.test(piece.text) || (piece.text === '' && later);
  return (
    piece.type === 'section' &&
    [piece.body, piece.otherwise].every((side) => opensLine(side, later))
  );
}

/** Whether the line in hand is surely blank after these. `before` is for when they print nothing. */
function endsLine(pieces: readonly Piece[], before: boolean): boolean {
  return pieces.reduce((earlier, piece) => ends(piece, earlier), before);
}

function ends(piece: Piece, earlier: boolean): boolean {
  if (piece.type === 'text') return /\n[ \t]*$/.test(piece.text) || (piece.text === '' && earlier);
  return (
    piece.type === 'section' &&
    [piece.body, piece.otherwise].every((side) => endsLine(side, earlier))
  );
}

/** The same pieces, in which each section that shares no line with what is around it says so. */
export function withWholeLines(pieces: readonly Piece[], before = true, after = true): Piece[] {
  const opened = [after];
  for (const piece of pieces.toReversed()) opened.push(opens(piece, opened.at(-1) ?? after));
  opened.reverse();
  let isBlank = before;
  return pieces.map((piece, at): Piece => {
    const [wasBlank, isOpened = false] = [isBlank, opened[at + 1]];
    isBlank = ends(piece, isBlank);
    if (piece.type !== 'section') return piece;
    const [body, otherwise] = [piece.body, piece.otherwise].map((side) =>
      withWholeLines(side, wasBlank, isOpened),
    );
    const isWhole = (wasBlank || opened[at]) && (isBlank || isOpened);
    return { ...piece, body: body ?? [], otherwise: otherwise ?? [], isWhole };
  });
}
