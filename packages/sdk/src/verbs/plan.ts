import { isSettled, type Plan, type PlanItem } from '@niwa/model';
import { askingAhead } from '@niwa/probes-defaults/preferences';
import * as engine from '@niwa/reconcile/engine';
import type { App } from '../app.ts';
import { placeOf } from '../diagnostics.ts';
import { type DescribedItem, describeItem, orphanDetail } from '../items.ts';
import type { PlanReport, PlanItem as ReportedItem } from '../library/reports.ts';

export interface Planned {
  report(): PlanReport;
  readonly items: readonly DescribedItem[];
  readonly orphans: readonly { readonly identity: string; readonly detail: string }[];
  /** Part of the config did not load. */
  readonly partial: boolean;
  /** Nothing differs. */
  readonly settled: boolean;
}

function actionOf({ state, actual, problem }: PlanItem): ReportedItem['action'] {
  if (state === 'in-sync') return state;
  if (problem || isSettled(state)) return 'unchecked';
  return actual ? 'change' : 'create';
}

function reported(item: PlanItem, described: DescribedItem): ReportedItem {
  const { detail, identity, notes, remedy, state, unit } = described;
  const action = actionOf(item);
  return {
    action,
    detail: (action === 'create' ? undefined : detail) ?? null,
    identity,
    location: placeOf(item.winner.location),
    notes: notes.length > 0 ? notes : undefined,
    remedy,
    state,
    unit,
  };
}

function reportOf(app: App, { items, orphans }: Plan): PlanReport {
  const rows = items.map((item) => reported(item, describeItem(app, item)));
  const having = (...actions: ReportedItem['action'][]): number =>
    rows.filter(({ action }) => actions.includes(action)).length;
  return {
    items: rows,
    orphans: orphans.map(({ identity }) => identity),
    pending: having('create', 'change'),
    resources: items.length,
    unchecked: having('unchecked'),
  };
}

export async function plan(app: App): Promise<Planned> {
  const journal = await engine.readJournal(app, { history: false });
  const made = await askingAhead(app.machine, journal.acknowledged.keys(), () =>
    engine.plan(app, app.script.config, { journal }),
  );
  const { items, orphans, partial } = made;
  app.warn(app.script.warnings());
  return {
    report: () => reportOf(app, made),
    items: items.map((item) => describeItem(app, item)),
    orphans: orphans.map((each) => ({ identity: each.identity, detail: orphanDetail(each) })),
    partial,
    settled: items.every(({ state }) => isSettled(state)),
  };
}
