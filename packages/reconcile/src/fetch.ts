import type { Config, PlanItem, Resource, Writer } from '@niwa/model';
import { assess } from './assess.ts';
import type { Context } from './context.ts';
import { everything } from './plan.ts';

/** Fetches what those of these that are unknown need in order to load. Says whether it got anything. */
export async function fetchUnknown(
  { kinds }: Context,
  items: readonly PlanItem[],
  writer: Writer,
): Promise<boolean> {
  let fetched = false;
  for (const { declared } of items.filter(({ state }) => state === 'unknown')) {
    if (await kinds.get(declared.kind).write.fetch?.(declared, writer)) fetched = true;
  }
  return fetched;
}

export interface Loaded {
  readonly resources: readonly Resource[];
  /** What could not be had, so that whatever it declares is not among the resources. */
  readonly unloaded: readonly PlanItem[];
}

/** Everything that a config declares, once all that it loads has been fetched. It needs no journal. */
export async function loadWhole(context: Context, config: Config, writer: Writer): Promise<Loaded> {
  for (;;) {
    const resources = await everything(context, config);
    const fetchable = resources.filter(({ winner }) => context.kinds.get(winner.kind).write.fetch);
    const items = await assess(context, fetchable, { fresh: true, acknowledged: new Map() });
    if (!(await fetchUnknown(context, items, writer)))
      return { resources, unloaded: items.filter(({ state }) => state === 'unknown') };
  }
}
