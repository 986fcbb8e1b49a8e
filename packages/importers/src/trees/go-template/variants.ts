// A template whose text is read in turn, such as a script, is worked out once for each sort of
// machine that it tells apart.
import {
  allOf,
  anyOf,
  type Condition,
  factIs,
  given,
  not,
  ON_A_MAC,
  sameCondition,
} from '@niwa/model';
import { type Environment, evaluate } from './evaluate.ts';
import type { Piece } from './pieces.ts';
import { isScalar, type Slot } from './values.ts';
import { withWholeLines } from './whole-lines.ts';

/** Stands in a row for what is unknown. To a shell it is another program's output. */
export const GAP = '$(niwa-template-gap)';

const MOST_VARIANTS = 128;

/** One line of what a template prints. */
export interface Row {
  /** In the template. */
  readonly line: number;
  readonly text: string;
  /** Why it has a `GAP`, and the action that stands there. Of several, the first. */
  readonly gap?: { readonly reason: string; readonly source: string };
  /** For each `GAP`, the slot that it stands for, if any. */
  readonly slots?: readonly (Slot | undefined)[];
  /** Why there is no telling whether it is printed. */
  readonly doubt?: string;
  /** It is printed, or is not, because of this machine's data. */
  readonly data?: 'on' | 'off';
  /** In a list, the machines on which it is printed. */
  readonly when?: Condition;
}

type Standing = Pick<Row, 'doubt' | 'data' | 'when'>;

function rowsOf(pieces: readonly Piece[], standing: Standing = {}): Row[] {
  const rows: Row[] = [];
  let row: Row = { line: 1, text: '' };
  const add = (text: string, line: number, marks: Partial<Row>): void => {
    const begins = row.text.trim() === '' && (text.trim() !== '' || row.text === '');
    row = { ...(begins ? { ...marks, line } : { ...marks, ...row }), text: row.text + text };
  };
  const visit = (piece: Piece, marks: Standing): void => {
    if (piece.type === 'text') {
      for (const [at, text] of piece.text.split('\n').entries()) {
        if (at > 0) {
          rows.push(row);
          row = { line: piece.line, text: '' };
        }
        add(text, piece.line + (piece.isPrinted ? 0 : at), marks);
      }
      return;
    }
    const gap = (reason: string, slot?: Slot): void => {
      const { slots = [] } = row;
      add(GAP, piece.line, { ...marks, gap: { reason, source: piece.source } });
      row = { ...row, slots: [...slots, slot] };
    };
    if (piece.type === 'slot') {
      const { value, fact, isSecret } = piece.slot;
      if (isScalar(value)) add(String(value), piece.line, marks);
      else gap(isSecret ? 'it holds a secret' : `it holds the machine's ${fact}`, piece.slot);
    } else if (piece.type === 'section' && typeof piece.test === 'boolean') {
      const [on, off] = piece.test ? [piece.body, piece.otherwise] : [piece.otherwise, piece.body];
      rows.push(...rowsOf(off, { ...marks, data: 'off' }));
      for (const each of on) visit(each, { data: 'on', ...marks });
    } else if (piece.type === 'section' && piece.isWhole) {
      const where = (test: Condition): Standing => ({
        ...marks,
        when: allOf(marks.when ?? true, test),
      });
      rows.push(
        ...rowsOf(piece.body, where(piece.test)),
        ...rowsOf(piece.otherwise, where(not(piece.test))),
      );
    } else {
      const doubt = piece.type === 'unknown' ? piece.reason : 'it asks too many questions';
      const inside = [piece.body, piece.otherwise].map((side) => rowsOf(side, { ...marks, doubt }));
      const isBlock = piece.body.length + piece.otherwise.length > 0;
      const hasLines = inside.some((side) => side.length > 1);
      if (hasLines) rows.push(...inside.flat());
      else if (!isBlock || inside.flat().some(({ text }) => text.trim() !== '')) gap(doubt);
    }
  };
  for (const piece of pieces) visit(piece, standing);
  return [...rows, row];
}

function firstQuestion(pieces: readonly Piece[]): Condition | undefined {
  for (const piece of pieces) {
    if (piece.type !== 'section') continue;
    const { test, body, otherwise } = piece;
    let question: Condition | undefined = test;
    if (typeof test === 'boolean') question = firstQuestion(test ? body : otherwise);
    else if (piece.isWhole) question = firstQuestion([...body, ...otherwise]);
    while (typeof question === 'object' && ('all' in question || 'any' in question))
      [question] = 'all' in question ? question.all : question.any;
    if (question !== undefined) return question;
  }
  return undefined;
}

type Found<T> = Map<string, { readonly item: T; readonly when: Condition }>;

function merged<T>(question: Condition, yes: Found<T>, no: Found<T>): Found<T> {
  return new Map(
    Array.from(new Map([...yes, ...no]), ([key, { item }]) => {
      const [a = false, b = false] = [yes.get(key)?.when, no.get(key)?.when];
      const when = sameCondition(a, b) ? a : anyOf(allOf(question, a), allOf(not(question), b));
      return [key, { item, when }];
    }),
  );
}

/** The machines that a template is worked out for. */
export interface Variants {
  /** What is asked beforehand, besides the system and the processor, so that data can hang on it. */
  readonly questions: readonly Condition[];
  /** Each line stands for itself, and whoever reads a row heeds its `when`. */
  readonly isList?: boolean;
  environment(known: Condition): Environment;
}

/** All that `read` finds in any variant, once each, with the machines whose variants have it. */
export function acrossMachines<T extends { readonly when?: Condition }>(
  template: string,
  { questions, isList, environment }: Variants,
  read: (rows: readonly Row[]) => readonly T[],
): T[] {
  const seen = new Map<string, Found<T>>();
  // Each of those questions may double the variants that the template itself makes.
  let spare = MOST_VARIANTS * 2 ** questions.length;
  const visit = (known: Condition, first: readonly Condition[]): Found<T> => {
    if (first[0] && typeof given(known, first[0]) === 'boolean')
      return visit(known, first.slice(1));
    const evaluated = first.length > 0 ? [] : evaluate(template, environment(known), known);
    const pieces = isList ? withWholeLines(evaluated) : evaluated;
    const question = first[0] ?? firstQuestion(pieces);
    if (question !== undefined && (first.length > 0 || --spare > 0)) {
      const where = (answer: Condition): Found<T> => visit(allOf(known, answer), first.slice(1));
      return merged(question, where(question), where(not(question)));
    }
    const rows = rowsOf(pieces);
    const key = JSON.stringify(rows);
    const found: Found<T> =
      seen.get(key) ??
      new Map(read(rows).map((item) => [JSON.stringify(item), { item, when: true }]));
    seen.set(key, found);
    return found;
  };
  // These two can be printed as well as asked about, so they are settled beforehand.
  return [...visit(true, [ON_A_MAC, factIs('arch', 'arm64'), ...questions]).values()]
    .map(({ item, when }) => ({ ...item, when: allOf(when, item.when ?? true) }))
    .filter(({ when }) => when !== false);
}

/** The rows of a text that is no template. */
export function plainRows(text: string): Row[] {
  return rowsOf([{ type: 'text', line: 1, text }]);
}

export const isPrinted = ({ doubt, data }: Row): boolean => !doubt && data !== 'off';

/** A row as the template has it, near enough. */
export const written = ({ text, gap }: Row): string => text.split(GAP).join(gap?.source).trim();

/** The rows that say something and are not surely printed, each with why. */
export function unprinted(rows: readonly Row[]): { line: number; text: string; reason: string }[] {
  return rows
    .filter((row) => !isPrinted(row) && /^\s*[^\s#]/.test(row.text))
    .map((row) => ({
      line: row.line,
      text: written(row),
      reason:
        row.data === 'off'
          ? "it is off with this machine's data"
          : `it stands under a condition that niwa cannot work out: ${row.doubt}`,
    }));
}
