import type { Dotfile, Placed } from '@niwa/kind/importing';
import { allOf, anyOf, type Condition, type Machine, not } from '@niwa/model';
import picomatch from 'picomatch';
import { GAP, type Row } from '../go-template/variants.ts';

/** One line of `.chezmoiignore` or `.chezmoiremove`. */
export interface Rule extends Row {
  readonly excepts: boolean;
  matches(target: string): boolean;
}

export function patternsIn(rows: readonly Row[]): Row[] {
  return rows
    .map((row) => ({ ...row, text: row.text.replace(/(^|\s)#.*/s, '').trim() }))
    .filter(({ text }) => text !== '');
}

/** A line that is nothing but what niwa cannot work out says nothing of any one file. */
export const isOnlyGap = ({ text }: Row): boolean => /^!?$/.test(text.replaceAll(GAP, ''));

export function ruleOf(pattern: Row, folder: string): Rule[] {
  const glob = pattern.text.replaceAll(GAP, '*').replace(/^!?(\.?\/)*|\/+$/g, '');
  if (isOnlyGap(pattern) || glob === '' || glob.length > 1000) return [];
  const isMatch = picomatch(glob.replace(/[()|]/g, '\\$&'), {
    dot: true,
    noextglob: true,
    nonegate: true,
  });
  return [
    {
      ...pattern,
      doubt: pattern.doubt ?? (pattern.text.includes(GAP) ? pattern.gap?.reason : undefined),
      excepts: pattern.text.startsWith('!'),
      matches: (target) => isMatch(target.slice(folder.length + 1)),
    },
  ];
}

/** A place with the machines that use it, or why none does. Where the rules cannot say, this machine does. */
export function judged(machine: Machine, rules: readonly Rule[], place: Placed): Placed | Dotfile {
  const matching = rules.filter(({ matches }) => matches(place.target));
  const usedUnder = (counts: (rule: Rule) => boolean): Condition => {
    const where = (excepts: boolean): Condition =>
      anyOf(
        ...matching
          .filter((rule) => rule.excepts === excepts && counts(rule))
          .map(({ when = true }) => when),
      );
    return allOf(place.when ?? true, anyOf(not(where(false)), where(true)));
  };
  const isOn = ({ data }: Rule): boolean => data !== 'off';
  const when = usedUnder((rule) => isOn(rule) && (!rule.doubt || rule.excepts));
  if (when === false) {
    return usedUnder(({ data, doubt, excepts }) => excepts || (!data && !doubt)) === false
      ? { ...place, type: 'needless', reason: 'chezmoi ignores it' }
      : { ...place, type: 'left', reason: "chezmoi ignores it with this machine's data" };
  }
  const doubt = matching.find((rule) => isOn(rule) && rule.doubt)?.doubt;
  if (doubt && !machine.files.stat(machine.locate(place.target))) {
    const reason = `it is not on this machine, and .chezmoiignore may be why: ${doubt}`;
    return { ...place, type: 'left', reason };
  }
  const isSometimesIgnored = doubt || matching.some((rule) => !isOn(rule) && !rule.excepts);
  const caveat = 'it is carried for machines on which .chezmoiignore may have left it out too';
  return { ...place, when, ...(isSometimesIgnored && { caveat }) };
}
