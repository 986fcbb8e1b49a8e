import { parseIdentity } from '@niwa/identity';
import {
  below,
  type Claim,
  type Identity,
  type PlanItem,
  type Problem,
  type State,
  unitName,
} from '@niwa/model';
import type { App } from '../app.ts';
import { diffLines } from '../ui/diff.ts';
import type { Badge, Row } from '../ui/rows.ts';
import type { Line } from '../ui/text.ts';

export function stateBadge(state: State): Badge {
  return state === 'in-sync' ? 'in sync' : state;
}

/** The repo's own files go by their real paths in the journal, and by their short ones on a screen. */
export function shown({ machine, repoKind }: App, identity: string): string {
  if (parseIdentity(identity).kind !== repoKind) return identity;
  const inRepo = below(`${repoKind}:${machine.files.realPath(machine.paths.config)}`, identity);
  return inRepo ? `${repoKind}:${inRepo}` : identity;
}

export function describe({ kinds }: App, identity: Identity, claim: Claim): string {
  const { kind, key } = parseIdentity(identity);
  return kinds.find(kind)?.describe?.(claim, key) ?? 'present';
}

/** What applying would change, or why that cannot be said. Nothing when it is in sync. */
export function detailOf(app: App, item: PlanItem): string | undefined {
  const { identity, declared, actual, problem, state } = item;
  if (problem || state === 'in-sync') return problem?.message;
  return (
    app.kinds.get(declared.kind).summarise?.(item) ??
    `${actual ? `${describe(app, identity, actual)} → ` : ''}${describe(app, identity, declared)}`
  );
}

export function itemDiff(app: App, item: PlanItem): Line[] {
  if (item.problem || item.state === 'in-sync') return [];
  const sides = app.kinds.get(item.declared.kind).sides?.(item);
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
