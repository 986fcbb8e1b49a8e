import type { State } from '@niwa/model';
import type { DescribedItem } from '@niwa/sdk/internal/items';
import { diffLines } from '../ui/diff.ts';
import type { Badge, Row } from '../ui/rows.ts';
import type { Line } from '../ui/text.ts';

export function stateBadge(state: State): Badge {
  return state === 'in-sync' ? 'in sync' : state;
}

export async function itemDiff(item: DescribedItem, decorated: boolean): Promise<Line[]> {
  const sides = await item.sides();
  return sides ? diffLines(item.key, sides, decorated ? '    ' : '') : [];
}

export function itemRow({ unit, state, identity, detail, notes }: DescribedItem): Row {
  return { group: unit, badge: stateBadge(state), identity, detail, notes };
}

/** Gives each remedy once, under the first row that needs it. */
export function remedyOnce(): (remedy: string | undefined) => string[] {
  const given = new Set<string>();
  return (remedy) => {
    if (remedy === undefined || given.has(remedy)) return [];
    given.add(remedy);
    return [remedy];
  };
}
