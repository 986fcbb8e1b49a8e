import { notCarried } from '@niwa/kind/importing';
import { allOf, type Condition, factIs, given, not } from '@niwa/model';
import type { Action } from './parse.ts';
import {
  type Datum,
  type Guard,
  Live,
  partsOf,
  type Slot,
  Unknown,
  VaryingText,
} from './values.ts';
import { casesOf } from './varying.ts';

/**
 * What a template prints, as far as that can be told without running it. A section's test is a
 * boolean when it hangs on a person's data. Text that `isPrinted` all comes from its one line.
 */
export type Piece = { readonly line: number } & (
  | { readonly type: 'text'; readonly text: string; readonly isPrinted?: boolean }
  | { readonly type: 'slot'; readonly slot: Slot; readonly source: string }
  | ({ readonly type: 'section'; readonly test: Condition; readonly isWhole?: boolean } & Branches)
  | ({ readonly type: 'unknown'; readonly reason: string } & Branches)
);

interface Branches {
  readonly source: string;
  readonly body: readonly Piece[];
  readonly otherwise: readonly Piece[];
}

const NO_BRANCHES = { body: [], otherwise: [] } as const;

export function unknownAt(
  { line, source }: Pick<Action, 'line' | 'source'>,
  reason: string,
): Extract<Piece, { type: 'unknown' }> {
  return { type: 'unknown', line, source, reason, ...NO_BRANCHES };
}

export function where({ line }: Action, { when, source }: Guard, body: Piece[]): Piece[] {
  if (typeof when === 'boolean') return when ? body : [];
  return [{ type: 'section', line, source, test: when, body, otherwise: [] }];
}

/** What a value prints as, on the machines of which `known` is true. */
export function printed(node: Action, value: Datum, known: Condition): Piece[] {
  const runs =
    value instanceof VaryingText
      ? value.runs.map((run) => ({ ...run, item: new Live(...run.item) }))
      : casesOf(value);
  if (runs) {
    return runs.flatMap(({ item, source, when }) =>
      where(node, { source, when: given(known, when) }, printed(node, item, known)),
    );
  }
  const { line, source } = node;
  const text = (part: string): Piece => ({ type: 'text', line, text: part, isPrinted: true });
  const parts = partsOf(value);
  if (!parts) {
    const { reason } =
      value instanceof Unknown
        ? value
        : { reason: 'it prints a list, or what only the machine can tell' };
    return [unknownAt(node, reason)];
  }
  return parts.map((part): Piece => {
    if (typeof part === 'string') return text(part);
    if (part.fact !== 'arch') return { type: 'slot', line, source, slot: part };
    // Go has another name than niwa's for Intel's processors.
    const sides = { body: [text('arm64')], otherwise: [text('amd64')] };
    return { type: 'section', line, source: 'arm64', test: factIs('arch', 'arm64'), ...sides };
  });
}

/** What another template prints is put down to the line that calls it. */
export function movedTo(node: Action, pieces: readonly Piece[]): Piece[] {
  return pieces.map((piece) => ({
    ...piece,
    line: node.line,
    ...(piece.type === 'text' && { isPrinted: true }),
    ...('body' in piece && {
      body: movedTo(node, piece.body),
      otherwise: movedTo(node, piece.otherwise),
    }),
  }));
}

function runsOf(pieces: readonly Piece[], guard: Guard): VaryingText['runs'] {
  return pieces.flatMap((piece) => {
    if (piece.type === 'text') return { ...guard, item: [piece.text] };
    if (piece.type === 'slot') return { ...guard, item: [piece.slot] };
    if (piece.type === 'unknown') return notCarried(piece.reason);
    const { test, source, body, otherwise } = piece;
    if (typeof test === 'boolean') return runsOf(test ? body : otherwise, guard);
    return [
      ...runsOf(body, { when: allOf(guard.when, test), source }),
      ...runsOf(otherwise, { when: allOf(guard.when, not(test)), source: `not ${source}` }),
    ];
  });
}

/** What was printed, as a text to work with. Calls `notCarried` if some of it is unknown. */
export function asDatum(pieces: readonly Piece[]): Datum {
  const runs = runsOf(pieces, { when: true, source: '' });
  // The empty text keeps a number that is printed alone from counting as one again.
  return runs.every(({ when }) => when === true)
    ? new Live('', ...runs.flatMap(({ item }) => item))
    : new VaryingText(runs);
}
