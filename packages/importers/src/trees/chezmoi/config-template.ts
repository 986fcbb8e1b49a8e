// What `.chezmoi.toml.tmpl` would give each datum, on each sort of machine.
import { type Condition, groupBy, type Machine } from '@niwa/model';
import { attemptOr, textAt } from '../../reading.ts';
import { SECRET_NAME } from '../go-template/evaluate.ts';
import { type Datum, isTable, type Table } from '../go-template/values.ts';
import {
  acrossMachines,
  GAP,
  isPrinted,
  type Row,
  type Variants,
} from '../go-template/variants.ts';
import { tableInRows } from './data.ts';
import { HOME_SLOT } from './environment.ts';

/** A datum's value on some machines. There is none if they lack it, or if there is no telling. */
export interface Case {
  readonly path: readonly string[];
  readonly value?: Datum;
  readonly when: Condition;
}

/** Stands in a value for a fact, or for the home folder. */
export const MARK = /\$\(niwa-fact-(name|distro|home)\)/g;

function pathsIn(table: Datum): string[][] {
  return Object.entries(isTable(table) ? table : {}).flatMap(([key, value]) =>
    isTable(value) ? pathsIn(value).map((path) => [key, ...path]) : [[key]],
  );
}

export function valueAt(table: Datum, path: readonly string[]): Datum | undefined {
  return path.reduce<Datum | undefined>(
    (at, key) => (isTable(at) && Object.hasOwn(at, key) ? at[key] : undefined),
    table,
  );
}

/** A gap at the start of a row is mostly a message or a prompt. As a comment, it still shows inside a text. */
function marked({ text, slots = [], ...row }: Row): Row {
  const marks = slots.map((slot) => {
    const fact = slot === HOME_SLOT ? 'home' : slot?.fact;
    return fact ? `$(niwa-fact-${fact})` : GAP;
  });
  const [start = '', ...rest] = text.split(GAP);
  const pieces = rest.map((piece, at) =>
    start + rest.slice(0, at).join('') === '' ? `# ${GAP}\n${piece}` : marks[at] + piece,
  );
  return { ...row, text: start + pieces.join('') };
}

function casesIn(file: string, own: Table, rows: readonly Row[]): Case[] {
  const printed = rows.filter(isPrinted).map(marked);
  const { data = null } = tableInRows(file, printed);
  const hasDoubts = rows.some(({ doubt, text }) => doubt && text.trim() !== '');
  const isSure = (path: readonly string[], value: Datum | undefined): boolean => {
    if (JSON.stringify(value ?? GAP).includes(GAP)) return false;
    // A text that runs over several rows may have lost one of those in doubt.
    const isWhole = ({ text }: Row): boolean =>
      text.includes(path.at(-1) ?? '') && text.includes(String(value));
    return !hasDoubts || typeof value !== 'string' || printed.some(isWhole);
  };
  return [...pathsIn(own), ...pathsIn(data)].map((path) => {
    const value = valueAt(data, path);
    return { path, value: isSure(path, value) ? value : undefined, when: true };
  });
}

/** For each datum, its cases. One that is named like a secret is left out. */
export function readConfigTemplate(
  machine: Machine,
  file: string,
  own: Table,
  variants: Variants,
): Case[][] {
  const cases = attemptOr(
    () => acrossMachines(textAt(machine, file), variants, (rows) => casesIn(file, own, rows)),
    () => pathsIn(own).map((path) => ({ path, when: true })),
  );
  const named = cases.filter(({ path }) => !SECRET_NAME.test(path.join('.')));
  return [...groupBy(named, ({ path }) => JSON.stringify(path)).values()];
}
