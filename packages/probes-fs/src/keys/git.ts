// git reads the text, before an edit and after it. The edit itself is niwa's: `git config` drops the
// comment beside a value, ends its lines in LF, and would show a secret in its arguments.
import {
  type Dict,
  field,
  gitCommand,
  groupBy,
  isList,
  type Machine,
  NiwaError,
  type Value,
} from '@niwa/model';
import { Malformed } from '../shared/sharing.ts';
import { fenceAround, fencesIn } from './blocks.ts';
import type { Parser, Sheet } from './format.ts';
import { asGitValue, foldGitName } from './git-names.ts';
import {
  before,
  endOfLine,
  endOfText,
  headingRemoval,
  indentBefore,
  insertion,
  past,
  removal,
  replacement,
  type Span,
  type Splice,
} from './splices.ts';
import { sameMeaning } from './values.ts';

const SECONDS = 30;

/** A comment, a heading, or a name with any value. */
const TOKEN =
  /[#;].*|\[([\w.-]*)(?:\s+"((?:[^"\\]|\\.)*)")?\]|([a-z][a-z\d-]*)([ \t]*=[ \t]*)?((?:[^\r\n#;"\\]+|\\\r?\n|\\.|"(?:[^"\\]+|\\[\s\S])*")*)/gi;

interface Variable extends Span {
  /** As the text spells it, with its section. */
  readonly name: string;
  /** Where its value starts, unless it is a bare name. */
  readonly valueStart?: number;
}

interface Section extends Span {
  readonly name: string;
  readonly variables: Variable[];
}

function sectionsIn(text: string): Section[] {
  const sections: Section[] = [];
  for (const { index: start, 0: all, 1: heading, 2: sub, 3: name, 4: equals } of text.matchAll(
    TOKEN,
  )) {
    const [end, section] = [before(text, start + all.length, ' \t'), sections.at(-1)];
    if (heading !== undefined) {
      const inner = sub === undefined ? '' : `.${sub.replace(/\\(.)/g, '$1')}`;
      sections.push({ start, end, name: heading.toLowerCase() + inner, variables: [] });
    } else if (name !== undefined) {
      const valueStart = equals === undefined ? undefined : start + name.length + equals.length;
      section?.variables.push({
        start,
        end: Math.max(end, valueStart ?? 0),
        valueStart,
        name: `${section.name}.${name}`,
      });
    }
  }
  return sections;
}

function valueText(value: Value): string {
  const text = String(value)
    .replace(/[\\"]/g, '\\$&')
    .replaceAll('\n', '\\n')
    .replaceAll('\t', '\\t');
  return /^\s|\s$|[#;\r]|^$/.test(text) ? `"${text}"` : text;
}

function headingFor(section: string): string {
  const [name, ...sub] = section.split('.');
  return sub.length > 0 ? `[${name} "${sub.join('.').replace(/[\\"]/g, '\\$&')}"]` : `[${name}]`;
}

const listOf = (value: Value | undefined): readonly Value[] =>
  isList(value) ? value : [value ?? []].flat();
const sectionOf = (name: string): string => name.slice(0, name.lastIndexOf('.'));

function splicesFor(
  text: string,
  old: Dict,
  wanted: Dict,
  spellings: ReadonlyMap<string, string>,
): Splice[] {
  const sections = sectionsIn(text);
  const variables = sections.flatMap((section) => section.variables);
  const byName = groupBy(variables, ({ name }) => foldGitName(name));
  const splices: Splice[] = [];
  const removed = new Set<Variable>();
  const added: [name: string, line: string][] = [];

  for (const name of Object.keys({ ...old, ...wanted })) {
    const [was, values, lines] = [
      listOf(field(old, name)),
      listOf(field(wanted, name)),
      byName.get(name) ?? [],
    ];
    for (const [at, line] of lines.entries()) {
      const { end, valueStart } = line;
      const value = values[at];
      if (value === undefined) removed.add(line);
      else if (!sameMeaning(was[at], value))
        splices.push(
          replacement(
            { start: valueStart ?? end, end },
            (valueStart ? '' : ' = ') + valueText(value),
          ),
        );
    }
    const short = (spellings.get(name) ?? name).split('.').at(-1);
    for (const value of values.slice(lines.length))
      added.push([name, `${short} = ${valueText(value)}`]);
  }

  const indentOf = (variable: Variable | undefined): string =>
    (variable && indentBefore(text, variable.start)) ?? '\t';
  const additions = groupBy(added, ([name]) => sectionOf(name));
  const linesFor = (section: string, like: Variable | undefined): string => {
    const lines = additions.get(section)?.map(([, line]) => `\n${indentOf(like)}${line}`) ?? [];
    additions.delete(section);
    return lines.join('');
  };
  const fences = fencesIn(text);
  for (const section of sections.toReversed()) {
    const last = section.variables.at(-1);
    // A block's heading may go with that block, so a name is given one of its own.
    const isFenced = [section, last ?? section].some(({ end }) => fenceAround(fences, end));
    const lines = isFenced ? '' : linesFor(section.name, last ?? variables[0]);
    if (lines) splices.push(insertion(endOfLine(text, (last ?? section).end), lines));
    // As in git, a section goes with its last name, unless it has a comment.
    const gaps = [section, ...section.variables].map(({ end }) =>
      text.charAt(past(text, end, /\s*/y)),
    );
    const isSpent = last && !lines && section.variables.every((each) => removed.has(each));
    if (isSpent && !gaps.some((next) => /[#;]/.test(next)))
      splices.push(headingRemoval(text, section));
  }
  for (const section of [...additions.keys()])
    splices.push(
      insertion(endOfText(text), `\n${headingFor(section)}${linesFor(section, variables[0])}`),
    );
  return [...splices, ...[...removed].map((variable) => removal(text, variable))];
}

async function listedBy({ query }: Machine, text: string): Promise<Dict> {
  if (text.trim() === '') return {};
  // git follows the includes of a config that it reads from its standard input.
  const args = ['config', '--file', '-', '--no-includes', '--null', '--list'];
  const { failure, stdout, stderr } = await query(
    gitCommand(args, {
      input: text,
      // Any other config that is broken would stop git before it read this one.
      env: { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' },
      folder: '/',
      seconds: SECONDS,
    }),
  );
  const line = /bad config line (\d+)/.exec(stderr)?.[1];
  if (line) throw new Malformed('git cannot read it', Number(line) - 1);
  if (failure) throw new NiwaError('machine', { message: `it could not be read: ${failure}` });

  const entries = stdout
    .split('\0')
    .slice(0, -1)
    .map((entry) => entry.split('\n'));
  return Object.fromEntries(
    Array.from(
      groupBy(entries, ([name]) => name),
      ([name, all]) => [
        name,
        asGitValue(all.map(([, ...lines]) => (lines.length > 0 ? lines.join('\n') : true))),
      ],
    ),
  );
}

export function gitParser(machine: Machine): Parser {
  return {
    literal: (text) => asGitValue(JSON.parse(text)),
    async parse(text): Promise<Sheet> {
      const value = await listedBy(machine, text);
      const variables = sectionsIn(text).flatMap((section) => section.variables);
      return {
        value,
        // A name that is there twice has a list for its value.
        duplicates: [],
        spellings: new Map(variables.map(({ name }) => [foldGitName(name), name])),
        splices: (wanted, spellings) => splicesFor(text, value, wanted, spellings),
      };
    },
  };
}
