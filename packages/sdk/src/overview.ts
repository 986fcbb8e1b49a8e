import { groupBy, type Identity } from '@niwa/model';
import type { Survey } from '@niwa/reconcile/engine';
import type { UpstreamCache } from './upstream-cache.ts';

export const HEADINGS = {
  pending: 'pending',
  missing: 'removed by hand',
  drift: 'changed by hand',
  unknown: 'unknown',
  manual: 'for you to do',
  unmanaged: 'not in the config',
  orphans: 'no longer declared',
  outdated: 'outdated',
  gone: 'gone upstream',
} as const;

/** The identities under each heading. */
export type Overview = Record<keyof typeof HEADINGS, Identity[]>;

export function overviewOf(
  { items, proposals, problems }: Survey,
  { outdated, gone }: UpstreamCache,
): Overview {
  const names = (things: readonly { identity: Identity }[] = []): Identity[] =>
    things.map(({ identity }) => identity);
  const byState = groupBy(items, ({ state }) => state);
  const offers = groupBy(
    proposals.filter(({ declined }) => !declined),
    ({ state }) => state,
  );
  const declared = new Set(names(items));
  return {
    drift: names(items.filter(({ apply }) => apply === 'leave')),
    gone: gone.filter((identity) => declared.has(identity)),
    manual: names(byState.get('manual')),
    missing: names(byState.get('missing')),
    orphans: names(offers.get('orphan')),
    outdated: outdated.filter((identity) => declared.has(identity)),
    pending: names(byState.get('pending')),
    unknown: [...new Set(names(problems))],
    unmanaged: names(offers.get('unmanaged')),
  };
}
