// The lines of a file that are its owner's, by ids that outlast edits elsewhere in it.
import { blockSpansIn, FIRST_LINE } from './markers.ts';

export interface OwnLine {
  /** Its text, and how many lines above it have the same. */
  readonly id: string;
  /** Just past its line end. */
  readonly end: number;
}

/** Those outside every block, but for blank ones and a `#!` line. */
export function ownLinesIn(text: string): OwnLine[] {
  const top = FIRST_LINE.exec(text)?.[0].length ?? 0;
  const blocks = blockSpansIn(text);
  const counts = new Map<string, number>();
  const starts = [top, ...blocks.map(({ end }) => end)];
  return starts.flatMap((start, at) => {
    const between = text.slice(start, blocks[at]?.start);
    return Array.from(
      between.matchAll(/(\S[^\r\n]*)\r?\n?/g),
      ({ 0: all, 1: line = '', index }) => {
        const nth = counts.get(line) ?? 0;
        counts.set(line, nth + 1);
        return { id: `${nth} ${line}`, end: start + index + all.length };
      },
    );
  });
}

/** Where a block lies in `text` if it has the same line above it as in `original`. */
export function formerPlace(text: string, original: string, name: string): number | undefined {
  const withBlockEnds = (of: string): OwnLine[] => [
    ...ownLinesIn(of),
    ...blockSpansIn(of).map((block) => ({ id: `\0${block.name}`, end: block.end })),
  ];
  const { start = 0 } = blockSpansIn(original).find((block) => block.name === name) ?? {};
  const ends = new Map(withBlockEnds(text).map(({ id, end }) => [id, end]));
  const above = withBlockEnds(original).filter(({ id, end }) => end <= start && ends.has(id));
  const [nearest] = above.sort((a, b) => b.end - a.end);
  return nearest && ends.get(nearest.id);
}
