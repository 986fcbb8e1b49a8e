import { isSealedCopy, timestamp } from '@niwa/journal';
import {
  type Claim,
  type Declaration,
  equivalent,
  type PlanItem,
  type State,
  unitName,
} from '@niwa/model';
import * as engine from '@niwa/reconcile/engine';
import type { App } from '../app.ts';
import { placeOf } from '../diagnostics.ts';
import type { ExplainReport } from '../library/reports.ts';
import { masked } from '../masking.ts';

export interface Explained {
  readonly report: ExplainReport;
  /** Absent when no line declares it. */
  readonly item?: { readonly state: State; readonly notes: readonly string[] };
  /** The config's commit when it was acknowledged. */
  readonly commit?: string;
  readonly archived: readonly {
    readonly path: string;
    readonly when: string;
    readonly sealed: boolean;
  }[];
}

type Role = ExplainReport['declarations'][number]['role'];

function roleOf(app: App, { winner, declarations }: PlanItem, declaration: Declaration): Role {
  const agrees = (each: Declaration): boolean =>
    equivalent(app.kinds.get(winner.kind), winner.key, winner, each);
  if (!agrees(declaration)) return 'overridden';
  const first = declarations.find((each) => each.unit?.host === winner.unit?.host && agrees(each));
  return declaration === first ? 'wins' : 'agrees';
}

export async function explain(app: App, target: string): Promise<Explained> {
  const explanation = await engine.explain(app, app.script.config, target);
  const { identity, state, item, actual, acknowledged, archived } = explanation;
  const problem = masked(explanation.problem);
  const say = (claim: Claim | undefined): string | null =>
    claim ? engine.describe(app, identity, claim) : null;
  const report: ExplainReport = {
    acknowledged: say(acknowledged),
    actual: say(actual),
    declarations: (item?.declarations ?? []).map((declaration) => ({
      location: placeOf(declaration.location),
      role: item ? roleOf(app, item, declaration) : 'wins',
      unit: unitName(declaration),
      value: engine.describe(app, identity, declaration),
    })),
    declared: say(item?.declared),
    applied: acknowledged?.applied ?? null,
    archived: archived.map(({ path }) => path),
    identity,
    problem: problem?.message,
    remedy: problem?.remedy,
    state,
  };
  return {
    report,
    item: item && { state: item.state, notes: item.notes },
    commit: acknowledged?.config ?? undefined,
    archived: archived.map(({ path, when }) => ({
      path,
      when: timestamp(when),
      sealed: isSealedCopy(app.machine, path),
    })),
  };
}
