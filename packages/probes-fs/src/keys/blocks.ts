// A block's lines are that block's alone, so no key of the same file is written between its markers.
import { markersIn } from '../block/markers.ts';
import { endAbove, type Span, type Splice } from './splices.ts';

export interface Fence extends Span {
  readonly name: string;
}

/** Each block, from the start of its first marker to the end of its last, without that line's end. */
export function fencesIn(text: string): Fence[] {
  return markersIn(text).flatMap(({ opens, name, start }, at, markers) => {
    const last = markers[at + 1];
    if (!opens || last?.name !== name) return [];
    return { name, start, end: last.start + text.slice(last.start, last.end).trimEnd().length };
  });
}

export const fenceAround = (fences: readonly Fence[], at: number): Fence | undefined =>
  fences.find(({ start, end }) => start < at && at < end);

/** New lines that would fall inside a block go above it, where they mean the same whatever it comes to hold. */
export function aboveBlocks(text: string, splices: readonly Splice[]): Splice[] {
  const fences = fencesIn(text);
  return splices.map((splice) => {
    const isNewLine = splice.start === splice.end && splice.text.startsWith('\n');
    const fence = isNewLine ? fenceAround(fences, splice.start) : undefined;
    const at = fence && endAbove(text, fence.start);
    return at === undefined ? splice : { ...splice, start: at, end: at };
  });
}

/** The first block that an edit has changed. */
export function changedBlock(before: string, after: string): string | undefined {
  return fencesIn(before).find(({ start, end }) => !after.includes(before.slice(start, end)))?.name;
}
