// A secret that has been rotated is in no vault any more, but is still in the file that niwa wrote.
import { sha256 } from '@niwa/files';
import { type Fillings, fill, layOut, textOf } from './fill.ts';
import type { Rendering } from './through.ts';

/** How much of the text beside a secret is looked for, and in how many places. */
const ANCHOR = 6;
const MOST_PLACES = 32;
const UNKNOWN = '\0';

function sharedEnd(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.at(-length - 1) === b.at(-length - 1)) length++;
  return length;
}

/** What the live text has between these two, the likeliest first. */
function between(live: string, before: string, after: string): string[] {
  const anchor = before.slice(-ANCHOR);
  const starts = anchor ? [] : [0];
  for (let at = live.indexOf(anchor); anchor && at >= 0 && starts.length < MOST_PLACES; ) {
    starts.push(at + anchor.length);
    at = live.indexOf(anchor, at + 1);
  }
  const fit = (start: number): number => sharedEnd(before, live.slice(0, start));
  const stops = [after.slice(0, ANCHOR), after.slice(0, 1), '\r', '\n', ' '].filter(Boolean);
  return starts
    .sort((a, b) => fit(b) - fit(a))
    .flatMap((start) => [
      ...(after ? [] : [live.slice(start)]),
      ...stops.map((stop) => live.slice(start, Math.max(live.indexOf(stop, start), start))),
    ])
    .filter(Boolean);
}

/**
 * The fillings that gave a rendering with this digest, which is the proof of them. Those of
 * `rendering` are the first guess, and the others are read out of the live text.
 */
export function recover(rendering: Rendering, digest: string, live: string): Fillings | undefined {
  const { syntax, template, fillings, secrets } = rendering;
  const pieces = syntax.parse(template);
  const isRight = (guess: Fillings): boolean => sha256(fill(pieces, guess)) === digest;
  if (isRight(fillings)) return fillings;

  const spans = layOut(
    pieces,
    new Map([...fillings, ...Array.from(secrets, (name) => [name, UNKNOWN] as const)]),
  );
  const known = textOf(spans);
  const guesses = new Map<string, Set<string>>();
  for (const { piece, on, start, end } of spans) {
    if (!on || piece.type !== 'value' || !secrets.has(piece.name) || guesses.has(piece.name))
      continue;
    const before = known.slice(0, start).split(UNKNOWN).at(-1) ?? '';
    const after = known.slice(end).split(UNKNOWN)[0] ?? '';
    guesses.set(piece.name, new Set(between(live, before, after)));
  }
  const likeliest = new Map(fillings);
  for (const [name, [first]] of guesses) if (first) likeliest.set(name, first);
  for (const others of [fillings, likeliest]) {
    for (const [name, texts] of guesses) {
      for (const text of texts) {
        const guess = new Map(others).set(name, text);
        if (isRight(guess)) return guess;
      }
    }
  }
  return undefined;
}
