import { groupBy, type Resource, unitName } from '@niwa/model';
import { check, describe } from '@niwa/reconcile/engine';
import type { App } from '../app.ts';

/** What the config says of this machine. */
export interface Inventory {
  readonly name: string;
  /** By the unit that declares them. A file has no `detail`. */
  readonly units: ReadonlyMap<string, readonly { identity: string; detail?: string }[]>;
  /** What only a person can do. */
  readonly steps: readonly string[];
}

export async function inventory(app: App): Promise<Inventory> {
  const name = await app.machine.facts.name();
  const resources = await check(app, app.script.config);
  const isStep = ({ winner }: Resource): boolean => app.kinds.get(winner.kind).byHand === true;
  const entries = resources
    .filter((each) => !isStep(each))
    .map(({ identity, winner }) => ({
      identity,
      unit: unitName(winner),
      detail: winner.bytes === undefined ? describe(app, identity, winner) : undefined,
    }));
  return {
    name,
    units: groupBy(entries, ({ unit }) => unit),
    steps: resources.filter(isStep).map(({ winner }) => winner.key),
  };
}
