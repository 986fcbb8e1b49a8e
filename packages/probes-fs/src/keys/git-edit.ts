// niwa edits a git config itself: `git config` drops the comment beside a value, ends its lines in LF,
// would show a secret in its arguments, and cannot say where a new key goes.
import { type Dict, field, groupBy, type Value } from '@niwa/model';
import { lineLayout, lineMembersIn } from '../shared/line-layout.ts';
import {
  ceilingsOf,
  type Member,
  type Positions,
  settledPositions,
  withFloors,
} from '../shared/lineup.ts';
import { fenceAround, fencesIn } from './blocks.ts';
import type { Arrangement } from './format.ts';
import { gitMember, gitValues } from './git-names.ts';
import { type GitSection, type GitVariable, openingAbove, sectionsIn } from './git-sections.ts';
import {
  endAbove,
  endOfLine,
  endOfText,
  headingRemoval,
  indentBefore,
  insertion,
  past,
  removal,
  replacement,
  type Splice,
} from './splices.ts';
import { sameMeaning } from './values.ts';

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

/** A line that is new to the text, or that moves. */
interface NewLine extends Member {
  readonly section: string;
  readonly heading: string;
  readonly text: string;
}

/** New lines of one section, which go to one place. */
interface Group {
  readonly section: string;
  readonly lines: NewLine[];
  /** The end of the line that they follow. */
  readonly at: number;
  /** `at`, with a fraction that tells the groups there apart. */
  readonly position: number;
  /** The section of the text that they go on with, so that they need no heading. */
  readonly joins?: GitSection;
  readonly interrupts?: GitSection;
}

/** Each line goes to the last section of its name that lies between its floor and its ceiling, or to a new one. */
function groupsFor(
  text: string,
  sections: readonly GitSection[],
  lines: ReadonlyMap<string, NewLine>,
  members: readonly Member[],
  staying: Positions,
): Group[] {
  const fences = fencesIn(text);
  // A block's heading may go with that block, so a name is given one of its own.
  const isOpen = (section: GitSection): boolean =>
    ![section, section.variables.at(-1) ?? section].some(({ end }) => fenceAround(fences, end));
  const groups = sections.filter(isOpen).map((joins): Group => {
    const at = endOfLine(text, (joins.variables.at(-1) ?? joins).end);
    return { section: joins.name, lines: [], at, position: at, joins };
  });
  const bySection = groupBy(groups, ({ section }) => section);
  const taken = new Set<number>();
  const placed = new Map<string, number>();
  const ceilingOf = ceilingsOf(members, settledPositions(members, staying));

  function newGroup(section: string, ceiling: number): Group {
    const opening = Number.isFinite(ceiling) ? openingAbove(text, sections, ceiling) : undefined;
    const [at, interrupts] = [
      opening ? endAbove(text, opening.at) : endOfText(text),
      opening?.interrupted,
    ];
    const joins =
      interrupts?.name === section && isOpen(interrupts) && !taken.has(at) ? interrupts : undefined;
    const position = at + 1 - 1 / (groups.length + 2);
    const group = { section, lines: [], at, position, joins, interrupts };
    const namesakes = bySection.get(section) ?? [];
    taken.add(at);
    groups.push(group);
    namesakes.push(group);
    bySection.set(section, namesakes);
    return group;
  }

  for (const [{ id }, { position: floor }] of withFloors(
    members,
    (id) => placed.get(id) ?? staying(id),
  )) {
    const line = lines.get(id);
    if (!line) continue;
    const ceiling = ceilingOf(id) > floor ? ceilingOf(id) : Number.POSITIVE_INFINITY;
    const fits = ({ position }: Group): boolean => floor <= position && position < ceiling;
    const group = bySection.get(line.section)?.findLast(fits) ?? newGroup(line.section, ceiling);
    group.lines.push(line);
    placed.set(id, group.position);
  }
  return groups.filter((group) => group.lines.length > 0);
}

function insertionsOf(text: string, groups: readonly Group[], first?: GitVariable): Splice[] {
  return Array.from(
    groupBy(groups, ({ at }) => at),
    ([at, here]) => {
      const lines = here.flatMap(({ lines: own, joins }) => {
        const like = joins?.variables.at(-1) ?? first;
        const indent = (like && indentBefore(text, like.start)) ?? '\t';
        return [
          ...(joins ? [] : [own[0]?.heading ?? '']),
          ...own.map((line) => indent + line.text),
        ];
      });
      const last = here.at(-1);
      if (last?.interrupts && last.interrupts.name !== last.section)
        lines.push(headingFor(last.interrupts.spelling));
      return insertion(at, lines.map((line) => `\n${line}`).join(''));
    },
  );
}

/** As in git, a section goes with its last name, unless it has a comment. */
function isSpent(text: string, section: GitSection, removed: ReadonlySet<GitVariable>): boolean {
  const { variables } = section;
  if (variables.length === 0 || !variables.every((each) => removed.has(each))) return false;
  return ![section, ...variables].some(({ end }) =>
    /[#;]/.test(text.charAt(past(text, end, /\s*/y))),
  );
}

export function gitSplices(
  text: string,
  [old, wanted]: readonly [Dict, Dict],
  spellings: ReadonlyMap<string, string>,
  arrangement: Arrangement,
): Splice[] {
  const sections = sectionsIn(text);
  const variables = sections.flatMap((section) => section.variables);
  const byName = groupBy(variables, ({ name }) => name);
  const splices: Splice[] = [];
  const removed = new Set<GitVariable>();
  const added = new Map<string, NewLine>();

  for (const name of Object.keys({ ...old, ...wanted })) {
    const [was, values] = [gitValues(field(old, name)), gitValues(field(wanted, name))];
    const present = byName.get(name) ?? [];
    const section = name.slice(0, name.lastIndexOf('.'));
    const spelling = present[0]?.spelling ?? spellings.get(name) ?? name;
    const [heading, short] = [
      headingFor(spelling.slice(0, section.length)),
      spelling.slice(section.length + 1),
    ];
    // The values of a key keep their order, so those below one that moves go along.
    let moves = false;
    for (const [nth, value] of values.entries()) {
      const [member, variable] = [gitMember(name, nth), present[nth]];
      const isSame = sameMeaning(was[nth], value);
      moves ||= arrangement.moves([], member.id);
      if (!variable || moves) {
        const line =
          variable && isSame
            ? text.slice(variable.start, variable.end).replaceAll('\r\n', '\n')
            : `${short} = ${valueText(value)}`;
        added.set(member.id, { ...member, section, heading, text: line });
        if (variable) removed.add(variable);
      } else if (!isSame) {
        const { end, valueStart } = variable;
        splices.push(
          replacement(
            { start: valueStart ?? end, end },
            (valueStart ? '' : ' = ') + valueText(value),
          ),
        );
      }
    }
    for (const variable of present.slice(values.length)) removed.add(variable);
  }

  const gone = new Set(Array.from(removed, ({ name, nth }) => gitMember(name, nth).id));
  const positionOf = lineLayout(text, 'utf8')([]);
  const known = arrangement.membersOf([]) ?? lineMembersIn(text, 'utf8');
  const members = [
    ...new Map([...known, ...added.values()].map((each) => [each.id, each])).values(),
  ];
  const groups = groupsFor(text, sections, added, members, (id) =>
    gone.has(id) ? undefined : positionOf(id),
  );
  const joined = new Set(groups.map(({ joins }) => joins));
  return [
    ...splices,
    ...insertionsOf(text, groups, variables[0]),
    ...sections
      .filter((section) => !joined.has(section) && isSpent(text, section, removed))
      .map((section) => headingRemoval(text, section)),
    ...Array.from(removed, (variable) => removal(text, variable)),
  ];
}
