// yadm keeps several files for one target, as `name##os.Darwin,hostname.work`, and uses the one that fits best.
import { allOf, anyOf, type Condition, factIs, groupBy, not } from '@niwa/model';

/** By the first letter of a condition's label, from the one that counts least. */
const RANKS = 'aodfchu';

export interface Alternate {
  /** From the home folder. */
  readonly target: string;
  readonly isTemplate: boolean;
  readonly when: Condition;
  /** A condition that niwa has no fact for. */
  readonly unasked?: string;
}

function conditionOf(label: string, value: string): Condition | undefined {
  if (/^(default|e|extension|t|template|yadm)$/.test(label)) return true;
  if (/^o(s)?$/.test(label))
    return value === 'WSL' ? undefined : factIs('platform', value.toLowerCase());
  if (/^a(rch)?$/.test(label)) return factIs('arch', value.replace('aarch64', 'arm64'));
  return /^h(ostname)?$/.test(label) ? factIs('name', value) : undefined;
}

function parse(path: string): Alternate & { score: number; variant: string } {
  const [, before = path, variant = '', after = ''] = /^(.*?)##([^/]*)(.*)$/s.exec(path) ?? [];
  const fields = variant.split(',').filter((each) => !/^(e|extension)\.|^$/.test(each));
  const conditions = fields.map((each) => {
    const [label = '', ...value] = each.split('.');
    const rank =
      label === 'default' ? -1 : RANKS.indexOf(label.includes('family') ? 'f' : label.charAt(0));
    return {
      each,
      when: conditionOf(label, value.join('.')),
      score: 1000 + (rank < 0 ? 0 : 2 ** rank),
    };
  });
  const isTemplate = fields.some((each) => /^(t|template|yadm)(\.|$)/.test(each));
  return {
    target: (before + after).replace(/^\.config\/yadm\/alt\//, ''),
    variant: before,
    isTemplate,
    when: allOf(...conditions.map(({ when = true }) => when)),
    unasked: conditions.find(({ when }) => when === undefined)?.each,
    score: conditions.reduce((sum, { score }) => sum + score, isTemplate ? 1e6 : 0),
  };
}

/**
 * Each path's target, and the machines on which no better one takes its place. One with a condition
 * that niwa cannot ask is taken to hold if it `isInUse` on this machine.
 */
export function alternatesOf(
  paths: readonly string[],
  isInUse: (path: string, target: string) => boolean,
): Map<string, Alternate> {
  const all = paths.map((path) => {
    const parsed = parse(path);
    const holds = !parsed.unasked || isInUse(path, parsed.target);
    return { ...parsed, path, when: allOf(parsed.when, holds) };
  });
  const rivals = groupBy(all, ({ variant }) => variant.replace(/^\.config\/yadm\/alt\//, ''));
  return new Map(
    [...rivals.values()].flatMap((group) =>
      group.map((each) => {
        const better = group.filter(({ score }) => score > each.score).map(({ when }) => when);
        return [each.path, { ...each, when: allOf(each.when, not(anyOf(...better))) }] as const;
      }),
    ),
  );
}
