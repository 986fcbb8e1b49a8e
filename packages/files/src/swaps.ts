/**
 * One line becomes another. An empty side is a line that is added or taken away. An added line goes
 * after `above` others, or else at the end.
 */
export type Swap = readonly [from: string, to: string, above: number | null];

export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

export const endingOf = (text: string): string => /\r?\n/.exec(text)?.[0] ?? '\n';

/** Adds a line at the end, such that the way back also restores a last line that had no ending. */
export function appending(text: string, line: string): Swap {
  const [last = '\n', ending] = [linesOf(text).at(-1), endingOf(text)];
  return last.endsWith('\n')
    ? ['', line + ending, null]
    : [last, last + ending + line + ending, null];
}

export function inverse(swaps: readonly Swap[]): Swap[] {
  return swaps.map(([from, to, above]): Swap => [to, from, above]).reverse();
}

/** Nothing, when a line that it needs is no longer there. Two lines are never joined. */
export function swapped(text: string, swaps: readonly Swap[]): string | undefined {
  const lines = linesOf(text);
  for (const [from, to, above] of swaps) {
    const old = linesOf(from);
    const at =
      old.length === 0
        ? (above ?? lines.length)
        : lines.findIndex((_, start) => old.every((line, next) => lines[start + next] === line));
    if (at < 0) return undefined;
    lines.splice(at, old.length, ...linesOf(to));
  }
  const isWhole = (line: string, at: number): boolean =>
    line.endsWith('\n') || at === lines.length - 1;
  return lines.map((line, at) => (isWhole(line, at) ? line : line + endingOf(text))).join('');
}
