import type { Finished } from '@niwa/sdk/internal/verbs/apply';
import { type Row, rowLines } from '../ui/rows.ts';
import type { Line } from '../ui/text.ts';
import { stateBadge } from './item.ts';

/** The end of a first apply, whose own lines may have scrolled away by now. */
export function leftToDoLines(
  { items, ok }: Finished['report'],
  unfinished: string | undefined,
  decorated: boolean,
): Line[] {
  const rowsOf = (group: string, outcomes: readonly string[]): Row[] =>
    items
      .filter(({ outcome }) => outcomes.includes(outcome))
      .map(({ identity, outcome, state, detail, remedy }) => ({
        group,
        badge: outcome === 'failed' ? outcome : stateBadge(state),
        identity,
        detail: detail ?? undefined,
        notes: remedy ? [remedy] : [],
      }));
  const rows = [
    ...rowsOf('not done', ['failed', 'unknown', 'unreached', 'left']),
    ...rowsOf('your checklist', ['manual']),
  ];
  return [
    ...(rows.length > 0 ? ['', ...rowLines(rows, decorated), ''] : []),
    ...(unfinished ? [unfinished] : []),
    ...(ok && !unfinished ? [] : ['Run the same line again, and it carries on from here.']),
  ];
}
