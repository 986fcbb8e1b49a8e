// Edits by position, so that no other byte moves. Each text here has had a line end put before it:
// then every line follows one, and can come and go together with it.
import { LIMITS } from '@niwa/model';
import { Malformed } from '../shared/sharing.ts';

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Its lines end in `\n`, whatever the file's do. */
export interface Splice extends Span {
  readonly text: string;
}

const LEADING_COMMENT = /^\s*(#|\/\/|\/\*.*\*\/\s*$)(?!\s*(>>>|<<<) niwa: )/;

export const insertion = (at: number, text: string): Splice => ({ start: at, end: at, text });

export const replacement = ({ start, end }: Span, text: string): Splice => ({ start, end, text });

export function spliced(text: string, splices: readonly Splice[]): string {
  const ending = text.startsWith('\r') ? '\r\n' : '\n';
  let result = '';
  let done = 0;
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(done, splice.start) + splice.text.replaceAll('\n', ending);
    done = Math.max(done, splice.end);
  }
  return result + text.slice(done);
}

/**
 * Puts a table's entries in the order of `names`, by exchanging their texts. Each entry is cut into the
 * same number of spans, and what lies between the spans stays. So does an entry that is not named.
 */
export function exchanges(
  text: string,
  entries: readonly { readonly name: string; readonly spans: readonly Span[] }[],
  names: readonly string[],
): Splice[] {
  const ranks = new Map(names.map((name, at) => [name, at]));
  const slots = entries.filter(({ name }) => ranks.has(name));
  const sorted = slots.toSorted((a, b) => (ranks.get(a.name) ?? 0) - (ranks.get(b.name) ?? 0));
  return slots.flatMap((slot, at) =>
    slot === sorted[at]
      ? []
      : slot.spans.map((span, piece) => {
          const { start, end } = sorted[at]?.spans[piece] ?? span;
          return replacement(span, text.slice(start, end).replaceAll('\r\n', '\n'));
        }),
  );
}

/** The end of the line above an entry and the comment lines that lead it in. A block's marker is not one. */
export function endAboveComments(text: string, at: number): number {
  let end = endAbove(text, at);
  while (end > 0 && LEADING_COMMENT.test(text.slice(endAbove(text, end), end)))
    end = endAbove(text, end);
  return end;
}

export function lineAt(text: string, at: number): number {
  return Math.max(1, text.slice(0, at).split('\n').length - 1);
}

export const TOO_DEEP = `it nests deeper than ${LIMITS.nesting} levels, which is the limit`;

export function refuseDepth(text: string, at: number, depth: number): void {
  if (depth > LIMITS.nesting) throw new Malformed(TOO_DEEP, lineAt(text, at));
}

/** Where a sticky pattern that starts at `at` ends. */
export function past(text: string, at: number, pattern: RegExp): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

/** Where the characters of this sort that come just before `at` start. */
export function before(text: string, at: number, characters = ' \t\r\n'): number {
  let start = at;
  while (start > 0 && characters.includes(text.charAt(start - 1))) start--;
  return start;
}

export const endOfLine = (text: string, at: number): number => past(text, at, /[^\r\n]*/y);

/** The end of the line above. */
export function endAbove(text: string, at: number): number {
  const end = text.lastIndexOf('\n', at - 1);
  return text.charAt(end - 1) === '\r' ? end - 1 : end;
}

/** The end of the last line that has anything on it. */
export const endOfText = (text: string): number => endOfLine(text, before(text, text.length));

/** What stands before `at` on its line, if that is only space. */
export function indentBefore(text: string, at: number): string | undefined {
  const start = before(text, at, ' \t');
  return text.charAt(start - 1) === '\n' ? text.slice(start, at) : undefined;
}

export function indentOfLine(text: string, at: number): string {
  const start = text.lastIndexOf('\n', at) + 1;
  return text.slice(start, past(text, start, /[ \t]*/y));
}

/** A line that is left empty goes. A comment beside the span stays. */
export function removal(text: string, { start, end }: Span): Splice {
  const after = past(text, end, /[ \t]*/y);
  if (after < text.length && !'\r\n'.includes(text.charAt(after)))
    return { start, end: after, text: '' };
  const isAlone = indentBefore(text, start) !== undefined;
  return {
    start: isAlone ? endAbove(text, start) : before(text, start, ' \t'),
    end: after,
    text: '',
  };
}

/** The same for a heading, which takes the blank line above it along. */
export function headingRemoval(text: string, heading: Span): Splice {
  const splice = removal(text, heading);
  const followsBlank = splice.start < heading.start && text.charAt(splice.start - 1) === '\n';
  return followsBlank ? { ...splice, start: endAbove(text, splice.start) } : splice;
}
