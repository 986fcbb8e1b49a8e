import { type Orphan, type PlanItem, type Sides, type State, unitName } from '@niwa/model';
import { sidesOf, summarise } from '@niwa/reconcile/engine';
import type { App } from './app.ts';
import { masked } from './masking.ts';

/** A resource in words, with its credentials masked. */
export interface DescribedItem extends Pick<PlanItem, 'identity' | 'key' | 'apply' | 'notes'> {
  readonly state: State;
  readonly unit: string;
  /** What applying would change, or why that cannot be said. Nothing when it is in sync. */
  readonly detail?: string;
  readonly remedy?: string;
  readonly privileged?: boolean;
  /** For a diff. They are read only when asked for. */
  sides(): Promise<Sides | undefined>;
}

export function orphanDetail({
  edited,
  dangles,
}: Partial<Pick<Orphan, 'edited' | 'dangles'>>): string {
  const remarks = [edited && 'edited since the last apply', dangles && 'leads nowhere'];
  return [...remarks, 'can be removed'].filter(Boolean).join('; ');
}

export function describeItem(app: App, item: PlanItem): DescribedItem {
  const { identity, key, state, apply, notes, winner } = item;
  const problem = masked(item.problem);
  const differs = !problem && state !== 'in-sync';
  return {
    identity,
    key,
    state,
    apply,
    notes,
    unit: unitName(winner),
    detail: differs ? summarise(app, item) : problem?.message,
    remedy: problem?.remedy,
    privileged: winner.privileged,
    sides: async () => (differs ? sidesOf(app, item) : undefined),
  };
}
