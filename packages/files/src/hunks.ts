// It has an entry point of its own because it loads the diff library, which few runs need.
import { diffArrays } from 'diff';
import { linesOf } from './swaps.ts';

/** Two long texts with little in common take time by the square to compare. */
const MOST_MILLISECONDS = 2000;

/** The old items from `from` up to `to` give way to `text`. */
export interface Hunk {
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

/** In order, and none touching the next. Nothing, when the two are too different to compare. */
export function hunksBetween(
  before: readonly string[],
  after: readonly string[],
  timeout: number = MOST_MILLISECONDS,
): Hunk[] | undefined {
  const changes = diffArrays([...before], [...after], { timeout });
  if (!changes) return undefined;
  const hunks: Hunk[] = [];
  let at = 0;
  for (const { added, removed, value } of changes) {
    const to = added ? at : at + value.length;
    if (added || removed) {
      const open = hunks.at(-1)?.to === at ? hunks.pop() : undefined;
      const text = (open?.text ?? '') + (added ? value.join('') : '');
      hunks.push({ from: open?.from ?? at, to, text });
    }
    at = to;
  }
  return hunks;
}

export function withHunks(before: readonly string[], hunks: readonly Hunk[]): string {
  const parts = hunks.map(
    ({ from, text }, index) => before.slice(hunks[index - 1]?.to ?? 0, from).join('') + text,
  );
  return parts.join('') + before.slice(hunks.at(-1)?.to ?? 0).join('');
}

/** Both sides' edits to a text. Nothing, when two of them differ and touch, as with git. */
export function mergeTexts(base: string, ours: string, theirs: string): string | undefined {
  const lines = linesOf(base);
  const [first, second] = [ours, theirs].map((side) => hunksBetween(lines, linesOf(side)));
  if (!first || !second) return undefined;
  const merged: Hunk[] = [];
  for (const hunk of [...first, ...second].sort((a, b) => a.from - b.from)) {
    const last = merged.at(-1);
    if (!last || last.to < hunk.from) merged.push(hunk);
    else if (last.from !== hunk.from || last.to !== hunk.to || last.text !== hunk.text)
      return undefined;
  }
  return withHunks(lines, merged);
}
