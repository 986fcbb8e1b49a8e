// A block is the lines between two marker comments. Text has a byte to a character.
import { endingOf } from '@niwa/files';
import { Malformed } from '../shared/sharing.ts';

/** What opens a comment, and what closes it where something must. */
export type Comment = { readonly open: string; readonly close?: string };

/** In a first marker: the line above had no end before the block came, and loses it when that goes. */
const ADDED_ENDING = '(added the line end above)';

const MARKER =
  /(?<=^|\n|^\xef\xbb\xbf)[ \t]*([!-~]+)[ \t]+(>>>|<<<) niwa: ([^\r\n()<>]+) (\(added the line end above\) )?\2[ \t]*([!-~]*)[ \t]*(?:\r?\n|$)/g;

/** A BOM and a `#!` line, which must stay first. */
export const FIRST_LINE = /^(\xef\xbb\xbf)?(#![^\n]*\n?)?/;

interface Marker {
  readonly start: number;
  readonly end: number;
  readonly opens: boolean;
  readonly name: string;
  readonly comment: Comment;
  readonly addedEnding: boolean;
}

export interface Block {
  readonly first: Marker;
  readonly last: Marker;
  /** With LF line ends, whatever the file has. */
  readonly body: string;
}

export function markersIn(text: string): Marker[] {
  return Array.from(
    text.matchAll(MARKER),
    ({ index, 0: all, 1: open = '', 2: arrows, 3: name = '', 4: added, 5: close }) => ({
      start: index,
      end: index + all.length,
      opens: arrows === '>>>',
      name,
      comment: { open, ...(close && { close }) },
      addedEnding: added !== undefined,
    }),
  );
}

/** Each pair of markers, with all between them. */
export function blockSpansIn(text: string): Pick<Marker, 'name' | 'start' | 'end'>[] {
  return markersIn(text).flatMap(({ opens, name, start }, at, markers) => {
    const last = markers[at + 1];
    return opens && last?.name === name && !last.opens ? { name, start, end: last.end } : [];
  });
}

/** The one form of a block's text: with no BOM, and with an LF after every line. */
export function asBody(text: string): string {
  const lines = text.replace(/^\xef\xbb\xbf/, '').replace(/\r+\n/g, '\n');
  return lines === '' || lines.endsWith('\n') ? lines : `${lines.replace(/\r+$/, '')}\n`;
}

/** Throws `Malformed` unless its markers are one pair, with no other block's between them. */
export function blockIn(text: string, name: string, markers = markersIn(text)): Block | undefined {
  const at = markers.findIndex((each) => each.name === name);
  const [first, last] = [markers[at], markers[at + 1]];
  if (!first) return undefined;
  const fault = (why: string, { start }: Marker): Malformed =>
    new Malformed(why, text.slice(0, start).split('\n').length);
  const again = markers.slice(at + 2).find((each) => each.name === name);
  if (!first.opens) throw fault('the block ends here, but no marker starts it', first);
  if (last && last.name !== name && again)
    throw fault("another block's marker stands inside the block", last);
  if (last?.name !== name || last.opens)
    throw fault('the block starts here, but no marker ends it', first);
  if (again) throw fault('the block has a marker here too', again);
  return { first, last, body: text.slice(first.end, last.start).replace(/\r+\n/g, '\n') };
}

export interface Filling {
  readonly body: string;
  readonly comment: Comment;
  /** The offset of the line that a new block goes above. By default, the end. */
  readonly at?: number;
}

function markerLine(
  { open, close }: Comment,
  arrows: string,
  name: string,
  addedEnding = false,
): string {
  return `${[open, arrows, 'niwa:', name, addedEnding && ADDED_ENDING, arrows, close].filter(Boolean).join(' ')}\n`;
}

export const sameComment = (a: Comment, b: Comment): boolean =>
  a.open === b.open && a.close === b.close;

/** The text with this block in it, or with no filling, without it. */
export function withBlock(text: string, name: string, filling: Filling | undefined): string {
  const block = blockIn(text, name);
  if (!filling) {
    if (!block) return text;
    const [above, below] = [text.slice(0, block.first.start), text.slice(block.last.end)];
    return block.first.addedEnding && below === '' ? above.replace(/\r?\n$/, '') : above + below;
  }

  const { body, comment, at = text.length } = filling;
  const put = (start: number, end: number, lines: string): string =>
    text.slice(0, start) + lines.replaceAll('\n', endingOf(text)) + text.slice(end);
  const whole = (addedEnding: boolean): string =>
    markerLine(comment, '>>>', name, addedEnding) + body + markerLine(comment, '<<<', name);
  if (block) {
    const { first, last } = block;
    return sameComment(first.comment, comment)
      ? put(first.end, last.start, body)
      : put(first.start, last.end, whole(first.addedEnding));
  }
  const place = Math.max(at, FIRST_LINE.exec(text)?.[0].length ?? 0);
  const lacksEnding =
    !/^(\xef\xbb\xbf)?$/.test(text.slice(0, place)) && text.charAt(place - 1) !== '\n';
  return put(place, place, (lacksEnding ? '\n' : '') + whole(lacksEnding));
}
