import { isSettled, type Plan, type PlanItem, unitName } from '@niwa/model';
import type { App } from '../app.ts';
import { type Row, rowLines, tally } from '../ui/rows.ts';
import { count, type Line, paragraphs } from '../ui/text.ts';
import { locationJson } from './diagnostic.ts';
import { detailOf, itemDiff, itemRow, remedyOnce, stateBadge } from './item.ts';

export const LEFT_ADVICE =
  'What a person changed is left. `niwa pull` shows if it can be kept; `niwa apply --force` replaces it.';

export function orphanAdvice(amount: number): string[] {
  if (amount === 0) return [];
  return [
    `${count(amount, 'orphan')}: no longer declared, and left in place. \`niwa pull --remove\` takes one away.`,
  ];
}

export function planLines(app: App, plan: Plan, show: { diff?: boolean; all?: boolean }): Line[] {
  const { items, orphans, partial } = plan;
  const remedy = remedyOnce();
  const rows: Row[] = [
    ...items
      .filter(({ state, notes }) => show.all || state !== 'in-sync' || notes.length > 0)
      .map((item) => ({
        ...itemRow(app, item),
        notes: [...item.notes, ...remedy(item.problem)],
        after: show.diff ? itemDiff(app, item) : [],
      })),
    ...orphans.map(
      ({ identity, edited }): Row => ({
        group: 'no longer declared',
        badge: 'orphan',
        identity,
        detail: edited ? 'edited since the last apply; can be removed' : 'can be removed',
      }),
    ),
  ];
  const badges = items.map(({ state }) => stateBadge(state));
  return paragraphs(rowLines(rows, app.terminal.decorated), [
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

function actionOf({ state, actual, problem }: PlanItem): string {
  if (state === 'in-sync') return state;
  if (problem || isSettled(state)) return 'unchecked';
  return actual ? 'change' : 'create';
}

export function planJson(app: App, { items, orphans }: Plan): object {
  const reported = items.map((item) => {
    const action = actionOf(item);
    return {
      action,
      detail: (action === 'create' ? undefined : detailOf(app, item)) ?? null,
      identity: item.identity,
      location: locationJson(item.winner.location),
      notes: item.notes.length > 0 ? item.notes : undefined,
      remedy: item.problem?.remedy,
      state: item.state,
      unit: unitName(item.winner),
    };
  });
  const having = (...actions: string[]): number =>
    reported.filter(({ action }) => actions.includes(action)).length;
  return {
    items: reported,
    orphans: orphans.map(({ identity }) => identity),
    pending: having('create', 'change'),
    resources: items.length,
    unchecked: having('unchecked'),
  };
}
