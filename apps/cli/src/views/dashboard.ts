import { type Entry, groupBy, type Identity } from '@niwa/model';
import type { Survey } from '@niwa/reconcile/engine';
import type { App } from '../app.ts';
import { type Digest, readDigest } from '../digest.ts';
import { ago, count, type Line, paragraphs, type Tone, tone } from '../ui/text.ts';

const NAMES_SHOWN = 3;

export const HEADINGS = {
  pending: ['pending', 'change'],
  missing: ['removed by hand', 'change'],
  drift: ['changed by hand', 'caution'],
  unknown: ['unknown', 'bad'],
  manual: ['for you to do', 'caution'],
  unmanaged: ['not in the config', 'caution'],
  orphans: ['no longer declared', 'caution'],
  outdated: ['outdated', 'quiet'],
  gone: ['gone upstream', 'bad'],
} as const satisfies Record<string, readonly [string, Tone]>;

/** The identities under each heading. */
export type Overview = Record<keyof typeof HEADINGS, Identity[]>;

export function overviewOf({ items, proposals }: Survey, { outdated, gone }: Digest): Overview {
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
    unknown: names(byState.get('unknown')),
    unmanaged: names(offers.get('unmanaged')),
  };
}

export function dashboardLines(
  { machine }: App,
  name: string,
  survey: Survey,
  last: Entry | undefined,
): Line[] {
  const overview = new Map(Object.entries(overviewOf(survey, readDigest(machine))));
  const rows = Object.entries(HEADINGS)
    .map(([topic, [label, color]]) => [label, color, overview.get(topic) ?? []] as const)
    .filter(([, , identities]) => identities.length > 0)
    .map(([label, color, identities]): Line => {
      const more =
        identities.length > NAMES_SHOWN ? ` and ${identities.length - NAMES_SHOWN} more` : '';
      return [
        tone(color, `${String(identities.length).padStart(5)} ${label.padEnd(20)}`),
        tone('quiet', identities.slice(0, NAMES_SHOWN).join(', ') + more),
      ];
    });
  const skipped = survey.items.filter(({ state }) => state === 'skipped').length;
  const calm =
    skipped > 0
      ? `  In sync, but for ${skipped} that this system skips.`
      : '  Everything is in sync.';
  return paragraphs(
    [
      [
        tone('strong', name || 'niwa'),
        `  ${count(survey.items.length, 'resource')} in ${machine.abbreviate(machine.paths.config)}`,
      ],
    ],
    rows.length > 0 ? rows : [[tone('good', calm)]],
    [
      last
        ? `Last apply, pull or add: ${count(last.steps.length, 'step')}, ${ago(last.when, machine.now())}.`
        : 'Nothing has been applied yet.',
    ],
  );
}
