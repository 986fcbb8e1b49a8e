import { type Entry, groupBy, type Identity } from '@niwa/model';
import type { Survey } from '@niwa/reconcile';
import type { App } from '../app.ts';
import { ago, count, type Line, paragraphs, type Tone, tone } from '../ui/text.ts';

const NAMES_SHOWN = 3;

/** The identities under each of the dashboard's headings. */
export type Overview = Record<
  'pending' | 'drift' | 'unknown' | 'unmanaged' | 'orphans',
  Identity[]
>;

export function overviewOf({ items, proposals }: Survey): Overview {
  const names = (things: readonly { identity: Identity }[] = []): Identity[] =>
    things.map(({ identity }) => identity);
  const byResponse = groupBy(items, ({ apply }) => apply);
  const offers = groupBy(
    proposals.filter(({ declined }) => !declined),
    ({ state }) => state,
  );
  return {
    drift: names(byResponse.get('leave')),
    orphans: names(offers.get('orphan')),
    pending: names(byResponse.get('act')),
    unknown: names(items.filter(({ state }) => state === 'unknown')),
    unmanaged: names(offers.get('unmanaged')),
  };
}

export function dashboardLines(
  { machine }: App,
  name: string,
  survey: Survey,
  last: Entry | undefined,
): Line[] {
  const { pending, drift, unknown, unmanaged, orphans } = overviewOf(survey);
  const sections: [label: string, Tone, Identity[]][] = [
    ['pending', 'change', pending],
    ['changed by hand', 'caution', drift],
    ['unknown', 'bad', unknown],
    ['not in the config', 'caution', unmanaged],
    ['no longer declared', 'caution', orphans],
  ];
  const rows = sections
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
