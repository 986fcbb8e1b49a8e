import type { Planned } from '@niwa/sdk/internal/verbs/plan';
import { count } from '@niwa/sdk/internal/words';
import { type Row, rowLines, tally } from '../ui/rows.ts';
import { type Line, paragraphs } from '../ui/text.ts';
import { itemDiff, itemRow, remedyOnce, stateBadge } from './item.ts';

export const LEFT_ADVICE =
  'What a person changed is left. `niwa pull` shows if it can be kept; `niwa apply --force` replaces it.';

export function orphanAdvice(amount: number): string[] {
  if (amount === 0) return [];
  return [
    `${count(amount, 'orphan')}: no longer declared, and left in place. \`niwa pull --remove\` takes one away.`,
  ];
}

export async function planLines(
  plan: Planned,
  decorated: boolean,
  show: { diff?: boolean; all?: boolean },
): Promise<Line[]> {
  const { items, orphans, partial } = plan;
  // One at a time, as a diff may have to ask the keychain.
  const diffs = new Map<string, Line[]>();
  for (const item of show.diff ? items : [])
    diffs.set(item.identity, await itemDiff(item, decorated));
  const remedy = remedyOnce();
  const rows: Row[] = [
    ...items
      .filter(({ state, notes }) => show.all || state !== 'in-sync' || notes.length > 0)
      .map((item) => ({
        ...itemRow(item),
        notes: [...item.notes, ...remedy(item.remedy)],
        after: diffs.get(item.identity) ?? [],
      })),
    ...orphans.map(
      ({ identity, detail }): Row => ({
        group: 'no longer declared',
        badge: 'orphan',
        identity,
        detail,
      }),
    ),
  ];
  const badges = items.map(({ state }) => stateBadge(state));
  return paragraphs(rowLines(rows, decorated), [
    items.length === 0
      ? 'The config declares nothing.'
      : [`${count(items.length, 'resource')}: `, ...tally(badges), '.'],
    ...orphanAdvice(orphans.length),
    ...(items.some(({ state }) => state === 'manual')
      ? ['When a manual step is done, tick it: run `niwa` and press t.']
      : []),
    ...(partial ? ['Part of the config did not load, so nothing is taken for an orphan.'] : []),
    ...(items.some(({ apply }) => apply === 'act') ? ['To make it so: `niwa apply`.'] : []),
    ...(items.some(({ apply }) => apply === 'leave') ? [LEFT_ADVICE] : []),
  ]);
}
