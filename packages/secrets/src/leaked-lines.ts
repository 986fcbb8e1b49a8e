import type { Content, FileReader } from '@niwa/model';
import { decode, findingsIn, isBinary } from './scan/scan.ts';
import type { Traces } from './traces.ts';

/** A file of any size is read in pieces. They overlap, so that what one cuts in two the next has whole. */
const PIECE_BYTES = 8 * 1024 * 1024;
const OVERLAP_BYTES = 64 * 1024;

export interface LeakedLine {
  /** From 1. */
  readonly line: number;
  readonly text: string;
  /** Such as "an access token", or `the secret "name"`. */
  readonly what: string;
  /** It has a secret's very value, and does not just look like a credential. */
  readonly isKnown: boolean;
}

function* piecesOf(files: FileReader, content: Content): Generator<Uint8Array> {
  const whole = typeof content === 'string' ? Buffer.from(content) : content;
  for (let start = 0; ; start += PIECE_BYTES) {
    const most = PIECE_BYTES + OVERLAP_BYTES;
    const piece =
      'copyOf' in whole
        ? files.readPart(whole.copyOf, start, most)
        : whole.subarray(start, start + most);
    yield piece;
    if (piece.length < most) return;
  }
}

function lineEndsIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** By the index of each line that a secret touches, what to call that secret. */
function knownIn(traces: Traces, bytes: Buffer): Map<number, string> {
  const known = new Map<number, string>();
  const lineEnds = (from: number, to: number): number =>
    lineEndsIn(bytes.toString('latin1', from, to));
  let [index, counted] = [0, 0];
  for (const { name, start, end } of traces.find(bytes)) {
    index += lineEnds(counted, start);
    counted = start;
    for (let last = index + lineEnds(start, end); last >= index; last--)
      known.set(last, name === undefined ? 'a secret' : `the secret "${name}"`);
  }
  return known;
}

/** Each line that has a known secret and, `byLooks`, each that looks like a credential. */
export function* leakedLines(
  files: FileReader,
  traces: Traces,
  content: Content,
  { byLooks }: { readonly byLooks: boolean },
): Generator<LeakedLine> {
  let [linesBefore, reported] = [0, 0];
  for (const piece of piecesOf(files, content)) {
    const text = decode(piece);
    const known = knownIn(traces, Buffer.from(text, isBinary(piece) ? 'latin1' : 'utf8'));
    const found = new Map([...(byLooks ? findingsIn(text) : []), ...known]);
    const lines = found.size > 0 ? text.split('\n') : [];
    for (const [index, what] of [...found].sort(([a], [b]) => a - b)) {
      const line = linesBefore + index + 1;
      if (line > reported)
        yield { line, text: lines[index] ?? '', what, isKnown: known.has(index) };
      reported = Math.max(reported, line);
    }
    if (piece.length > PIECE_BYTES)
      linesBefore += lineEndsIn(decode(piece.subarray(0, PIECE_BYTES)));
  }
}
