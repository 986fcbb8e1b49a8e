// chezmoi's config has this machine's data. Its template says what other machines have.
import type { Finding } from '@niwa/kind/importing';
import {
  answered,
  type Condition,
  factIs,
  given,
  type Machine,
  type MachineFact,
} from '@niwa/model';
import picomatch from 'picomatch';
import { typeAt } from '../../reading.ts';
import { type Datum, isScalar, isTable, Live, partsOf, type Table } from '../go-template/values.ts';
import type { Variants } from '../go-template/variants.ts';
import { firstOf } from '../go-template/varying.ts';
import { type Case, MARK, readConfigTemplate, valueAt } from './config-template.ts';
import { type Data, filesNamed } from './data.ts';
import { type Derived, slotFor } from './environment.ts';

type Facts = Readonly<Record<MachineFact, string>>;

function holdsOn(machine: Machine, facts: Facts, when: Condition): boolean {
  const answer = answered(when, (question) => {
    if ('is' in question) return facts[question.fact] === question.is;
    if ('like' in question) return picomatch.isMatch(facts[question.fact], question.like);
    if ('command' in question) return machine.findProgram(question.command) !== undefined;
    return 'exists' in question && typeAt(machine, machine.locate(question.exists)) !== undefined;
  });
  return answer === true;
}

function replaced(table: Table, [key = '', ...rest]: readonly string[], datum: Datum): Table {
  const inner = table[key];
  return { ...table, [key]: isTable(inner) ? replaced(inner, rest, datum) : datum };
}

/** What a datum is on the machines of which `known` is true. Nothing, if its cases are of several types. */
function datumOf(
  cases: readonly Case[],
  facts: Facts,
  home: Datum,
  known: Condition,
): Datum | undefined {
  const filled = (fact: MachineFact | 'home'): Live['parts'] => {
    if (fact === 'home') return partsOf(home) ?? [];
    return [given(known, factIs(fact, facts[fact])) === true ? facts[fact] : slotFor(fact)];
  };
  const itemOf = ({ path, value }: Case): Datum | undefined => {
    if (typeof value !== 'string')
      return isScalar(value) ? new Live({ name: path.join('_'), value }) : undefined;
    const pieces = value.split(MARK);
    return new Live(...pieces.flatMap((each, at) => (at % 2 ? filled(each as MachineFact) : each)));
  };
  return firstOf(
    cases
      .map((each) => ({
        when: given(known, each.when),
        source: `${each.path.join(' ')} ${String(each.value).replace(MARK, '')}`,
        item: itemOf(each),
      }))
      .filter(({ when }) => when !== false),
  );
}

/**
 * Lets whatever the config's template works out from facts alone vary with them. Any other datum that
 * it may set otherwise elsewhere stays this machine's, and the finding says so.
 */
export async function derivedData(
  machine: Machine,
  root: string,
  { table, own, lacking }: Data,
  variants: Variants,
): Promise<{ derived?: Derived; findings?: Finding[] }> {
  const [template] = filesNamed(machine, root, '.chezmoi');
  if (!template || lacking) return {};
  const { platform, arch, paths } = machine;
  const facts = {
    platform,
    arch,
    name: await machine.facts.name(),
    distro: machine.facts.distro(),
  };
  const here: Readonly<Record<string, string>> = { ...facts, home: paths.home };
  const isStored = ({ path, value, when }: Case): boolean =>
    holdsOn(machine, facts, when) &&
    valueAt(own, path) ===
      (typeof value === 'string' ? value.replace(MARK, (_, fact) => here[fact] ?? '') : value);
  const marksIn = (cases: readonly Case[]): string[] =>
    cases.flatMap(({ value }) => Array.from(String(value).matchAll(MARK), ([, fact = '']) => fact));

  const varying = readConfigTemplate(machine, template, own, variants).filter(
    (cases) =>
      cases.some(({ value, when }) => when !== true || value === undefined) ||
      marksIn(cases).length > 0,
  );
  const workedOut = varying.filter(
    (cases) => cases.some(isStored) && datumOf(cases, facts, paths.home, true) !== undefined,
  );
  const kept = varying.flatMap((cases) =>
    workedOut.includes(cases) ? [] : `.${cases[0]?.path.join('.')}`,
  );
  const caveat = `it is carried with this machine's ${kept.join(', ')} for every machine`;
  const marks = new Set(marksIn(workedOut.flat()));
  const derived: Derived = {
    questions: (['name', 'distro'] as const).flatMap((fact) =>
      marks.has(fact) ? factIs(fact, facts[fact]) : [],
    ),
    table: (home, known) =>
      workedOut.reduce(
        (data, cases) =>
          replaced(data, cases[0]?.path ?? [], datumOf(cases, facts, home, known) ?? null),
        table,
      ),
  };
  return {
    derived: workedOut.length > 0 ? derived : undefined,
    findings:
      kept.length > 0 ? [{ file: machine.abbreviate(template), topic: 'dotfiles', caveat }] : [],
  };
}
