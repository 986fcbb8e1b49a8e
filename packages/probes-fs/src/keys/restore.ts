// Undo in a file that an app has written since: the keys' own lines come back, and not only their values.
import { type Hunk, hunksBetween, withHunks } from '@niwa/files/hunks';

/** Each line with the line end before it, as a splice has it. */
const linesOf = (text: string): string[] => text.split(/(?=\r\n|(?<!\r)\n)/);

/**
 * `current` without the edit that made `written` of `original`, unless the app has changed those very
 * lines. Where both put lines in one place, there are two ways. Each is parsed before it is believed.
 */
export function restorations(original: string, written: string, current: string): string[] {
  const lines = linesOf(written);
  const [back, since] = [original, current].map((text) => hunksBetween(lines, linesOf(text)));
  if (!back || !since) return [];
  return [
    [...back, ...since],
    [...since, ...back],
  ]
    .map((hunks): Hunk[] => hunks.sort((a, b) => a.from - b.from || a.to - b.to))
    .filter((hunks) => hunks.every(({ from }, at) => (hunks[at - 1]?.to ?? 0) <= from))
    .map((hunks) => withHunks(lines, hunks));
}
