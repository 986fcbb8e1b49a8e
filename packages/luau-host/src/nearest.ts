import { closest, distance } from 'fastest-levenshtein';

/** What to say after a wrong name: the one that was probably meant, or else all of them. */
export function suggest(typed: string, valid: readonly string[]): string {
  const nearest = closest(typed.toLowerCase(), valid);
  const near = distance(typed.toLowerCase(), nearest) <= Math.max(2, typed.length / 3);
  return near ? `Did you mean "${nearest}"?` : `Use one of: ${valid.join(', ')}.`;
}
