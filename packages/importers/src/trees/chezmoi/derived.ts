// chezmoi's config has this machine's data. Its template says what other machines have.
import { answered, type Condition, groupBy, type Machine, type MachineFact } from '@niwa/model';
import { attemptOr, textAt, typeAt } from '../../reading.ts';
import { type Environment, SECRET_NAME } from '../go-template/evaluate.ts';
import { type Datum, isTable, Live, partsOf, type Table } from '../go-template/values.ts';
import { acrossMachines, GAP, isPrinted, type Row } from '../go-template/variants.ts';
import { firstOf } from '../go-template/varying.ts';
import { type Data, filesNamed, tableInRows } from './data.ts';
import { slotFor } from './environment.ts';

type Facts = Readonly<Record<MachineFact, string>>;

/** What the template gives one datum on some machines. Nothing, if there is no telling. */
interface Value {
  readonly path: readonly string[];
  readonly value?: string | boolean;
  readonly when?: Condition;
}

const markOf = (fact: string): string => `$(niwa-fact-${fact})`;
const MARK = /\$\(niwa-fact-(name|distro)\)/;

function pathsIn(table: Table): string[][] {
  return Object.entries(table).flatMap(([key, value]) =>
    isTable(value) ? pathsIn(value).map((path) => [key, ...path]) : [[key]],
  );
}

function valueAt(table: Datum, path: readonly string[]): Value['value'] {
  const value = path.reduce<Datum | undefined>(
    (at, key) => (isTable(at) && Object.hasOwn(at, key) ? at[key] : undefined),
    table,
  );
  const isKnown = typeof value === 'boolean' || (typeof value === 'string' && !value.includes(GAP));
  return isKnown ? value : undefined;
}

function replaced(table: Table, [key = '', ...rest]: readonly string[], datum: Datum): Table {
  const inner = table[key];
  return { ...table, [key]: isTable(inner) ? replaced(inner, rest, datum) : datum };
}

/** A row whose one gap is a fact says which. A gap before a row is an action that prints nothing, such as a message. */
function marked({ text, gap, ...row }: Row): Row {
  const [before = '', ...after] = text.split(GAP);
  if (gap?.fact && after.length === 1)
    return { ...row, text: before + markOf(gap.fact) + after[0] };
  return { ...row, text: text.startsWith(GAP) ? (after.at(-1) ?? '') : text };
}

function holdsOn(machine: Machine, facts: Facts, when: Condition = true): boolean {
  const answer = answered(when, (question) => {
    if ('is' in question) return facts[question.fact] === question.is;
    if ('command' in question) return machine.findProgram(question.command) !== undefined;
    return 'exists' in question && typeAt(machine, machine.locate(question.exists)) !== undefined;
  });
  return answer === true;
}

/** With the facts and the home folder that it spells out as what they are on each machine. */
function withFacts(text: string, here: string, home: Datum): Datum {
  const parts = text
    .split(MARK)
    .flatMap((piece, at) =>
      at % 2 === 1
        ? slotFor(piece as MachineFact)
        : piece.split(here).flatMap((each, n) => (n > 0 ? [...(partsOf(home) ?? []), each] : each)),
    );
  return parts.length === 1 ? text : new Live(...parts);
}

/**
 * The data, in which whatever the config's template works out from facts alone varies with them. An
 * answer to a prompt stays this machine's, and so does a datum that is not what the template gives here.
 */
export async function derivedData(
  machine: Machine,
  root: string,
  { table, own }: Data,
  environmentFor: (known: Condition) => Environment,
): Promise<(home: Datum) => Table> {
  const { home: here } = machine.paths;
  const paths = pathsIn(own).filter((path) => !SECRET_NAME.test(path.join('.')));
  const read = (file: string): Value[] =>
    acrossMachines<Value>(textAt(machine, file), environmentFor, (rows) => {
      const { data = null } = tableInRows(file, rows.filter(isPrinted).map(marked));
      return paths.map((path) => ({ path, value: valueAt(data, path) }));
    });
  const [template] = filesNamed(machine, root, '.chezmoi');
  if (!template || paths.length === 0) return () => table;
  const values = attemptOr(
    () => read(template),
    () => [],
  );

  const { platform, arch } = machine;
  const facts = {
    platform,
    arch,
    name: await machine.facts.name(),
    distro: machine.facts.distro(),
  };
  const isStored = ({ path, value, when }: Value): boolean =>
    holdsOn(machine, facts, when) &&
    valueAt(own, path) ===
      (typeof value === 'string'
        ? value.replace(MARK, (_, fact: MachineFact) => facts[fact])
        : value);
  const derived = [...groupBy(values, ({ path }) => path)].filter(([, all]) => all.some(isStored));
  return (home) =>
    derived.reduce((data, [path, all]) => {
      const cases = all.map(({ value, when = true }) => ({
        when,
        source: `${path.join(' ')} ${String(value).replace(MARK, '')}`,
        item: typeof value === 'string' ? withFacts(value, here, home) : value,
      }));
      const datum = firstOf(cases);
      return datum === undefined ? data : replaced(data, path, datum);
    }, table);
}
