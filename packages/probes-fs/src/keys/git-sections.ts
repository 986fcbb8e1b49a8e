// Where the headings and variables of a git config stand in its text. Their values are for git to read.
import { markersIn } from '../block/markers.ts';
import { foldGitName } from './git-names.ts';
import { before, type Span } from './splices.ts';

/** A comment, a heading, or a name with any value. */
const TOKEN =
  /[#;].*|\[([\w.-]*)(?:\s+"((?:[^"\\]|\\.)*)")?\]|([a-z][a-z\d-]*)([ \t]*=[ \t]*)?((?:[^\r\n#;"\\]+|\\\r?\n|\\.|"(?:[^"\\]+|\\[\s\S])*")*)/gi;

export interface GitVariable extends Span {
  /** Folded, with its section. */
  readonly name: string;
  /** As the text spells it. */
  readonly spelling: string;
  /** How many variables above it have its name. */
  readonly nth: number;
  /** Where its value starts, unless it is a bare name. */
  readonly valueStart?: number;
}

/** Its span is that of its heading. */
export interface GitSection extends Span {
  readonly name: string;
  readonly spelling: string;
  readonly variables: GitVariable[];
}

export function sectionsIn(text: string): GitSection[] {
  const sections: GitSection[] = [];
  const counts = new Map<string, number>();
  for (const match of text.matchAll(TOKEN)) {
    const { index: start, 0: all, 1: heading, 2: sub, 3: short, 4: equals } = match;
    const [end, section] = [before(text, start + all.length, ' \t'), sections.at(-1)];
    if (heading !== undefined) {
      const inner = sub === undefined ? '' : `.${sub.replace(/\\(.)/g, '$1')}`;
      sections.push({
        start,
        end,
        name: heading.toLowerCase() + inner,
        spelling: sub === undefined ? heading.toLowerCase() : heading + inner,
        variables: [],
      });
    } else if (short !== undefined && section) {
      const valueStart = equals === undefined ? undefined : start + short.length + equals.length;
      const spelling = `${section.spelling}.${short}`;
      const name = foldGitName(spelling);
      const nth = counts.get(name) ?? 0;
      counts.set(name, nth + 1);
      section.variables.push({
        start,
        end: Math.max(end, valueStart ?? 0),
        valueStart,
        name,
        spelling,
        nth,
      });
    }
  }
  return sections;
}

export const variablesIn = (text: string): GitVariable[] =>
  sectionsIn(text).flatMap(({ variables }) => variables);

/** A place for new lines in a git config. */
export interface GitOpening {
  /** The start of a line. */
  readonly at: number;
  /** The section that goes on below. After lines of another, it needs its heading again. */
  readonly interrupted?: GitSection;
}

/** Above the variable or the block at `offset`, and above the heading and the comments that lead it in. */
export function openingAbove(
  text: string,
  sections: readonly GitSection[],
  offset: number,
): GitOpening {
  const startOfLine = (at: number): number => text.lastIndexOf('\n', at - 1) + 1;
  const hasMarker = (from: number, to: number): boolean =>
    markersIn(text.slice(from, to)).length > 0;
  const section = sections.findLast(({ start }) => start < offset);
  const leadsIn = section?.variables[0]?.start === offset && !hasMarker(section.start, offset);
  let at = startOfLine(leadsIn ? section.start : offset);
  for (let above = startOfLine(at - 1); above < at; above = startOfLine(at - 1)) {
    if (!/^[ \t]*[#;]/.test(text.slice(above, at)) || hasMarker(above, at)) break;
    at = above;
  }
  const goesOn =
    section && section.start < at && section.variables.some(({ start }) => start >= at);
  return { at, interrupted: goesOn ? section : undefined };
}
