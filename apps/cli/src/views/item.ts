import { formatIdentity, parseIdentity } from '@niwa/identity';
import { type PlanItem, type Problem, type State, unitName } from '@niwa/model';
import { shortRepoKey } from '@niwa/probes-fs';
import { sidesOf, summarise } from '@niwa/reconcile/engine';
import type { App } from '../app.ts';
import { diffLines } from '../ui/diff.ts';
import type { Badge, Row } from '../ui/rows.ts';
import type { Line } from '../ui/text.ts';

export function stateBadge(state: State): Badge {
  return state === 'in-sync' ? 'in sync' : state;
}

/** The repo's own files go by their real paths in the journal, and by their short ones on a screen. */
export function shown({ machine, repoKind }: App, identity: string): string {
  const { kind, key } = parseIdentity(identity);
  return kind === repoKind ? formatIdentity(kind, shortRepoKey(machine, key)) : identity;
}

/** What applying would change, or why that cannot be said. Nothing when it is in sync. */
export function detailOf(app: App, item: PlanItem): string | undefined {
  return item.problem || item.state === 'in-sync' ? item.problem?.message : summarise(app, item);
}

export function itemDiff(app: App, item: PlanItem): Line[] {
  if (item.problem || item.state === 'in-sync') return [];
  const sides = sidesOf(app, item);
  return sides ? diffLines(item.key, sides, app.terminal.decorated ? '    ' : '') : [];
}

export function itemRow(app: App, item: PlanItem): Row {
  return {
    group: unitName(item.winner),
    badge: stateBadge(item.state),
    identity: item.identity,
    detail: detailOf(app, item),
    notes: item.notes,
  };
}

/** Gives each remedy once, under the first row that needs it. */
export function remedyOnce(): (problem: Problem | undefined) => string[] {
  const given = new Set<string>();
  return (problem) => {
    if (problem?.remedy === undefined || given.has(problem.remedy)) return [];
    given.add(problem.remedy);
    return [problem.remedy];
  };
}
