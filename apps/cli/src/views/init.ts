import type { Finished } from '@niwa/sdk/internal/verbs/apply';
import { type Badge, type Row, rowLines } from '../ui/rows.ts';
import type { Line } from '../ui/text.ts';

/** The end of a first apply, whose own lines may have scrolled away by now. */
export function leftToDoLines({ items, ok }: Finished['report'], decorated: boolean): Line[] {
  const rowsOf = (group: string, outcomes: readonly Badge[]): Row[] =>
    items.flatMap(({ identity, outcome, detail, remedy }) => {
      const badge = outcomes.find((each) => each === outcome);
      return badge
        ? { group, badge, identity, detail: detail ?? undefined, notes: remedy ? [remedy] : [] }
        : [];
    });
  const rows = [
    ...rowsOf('not done', ['failed', 'unknown']),
    ...rowsOf('your checklist', ['manual']),
  ];
  return [
    ...(rows.length > 0 ? ['', ...rowLines(rows, decorated), ''] : []),
    ...(ok ? [] : ['`niwa apply --keep-going` carries on from here.']),
  ];
}
