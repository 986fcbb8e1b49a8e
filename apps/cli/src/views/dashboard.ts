import { type Dashboard, HEADINGS, type Overview } from '@niwa/sdk/internal/verbs/dashboard';
import { count } from '@niwa/sdk/internal/words';
import { ago, type Line, paragraphs, type Tone, tone } from '../ui/text.ts';

const NAMES_SHOWN = 3;
const OUTDATED_ADVICE = 'Run `niwa upgrade` for outdated packages, or `niwa update` for pins.';

const TONES: readonly (readonly [keyof Overview, Tone])[] = [
  ['pending', 'change'],
  ['missing', 'change'],
  ['drift', 'caution'],
  ['unknown', 'bad'],
  ['manual', 'caution'],
  ['unmanaged', 'caution'],
  ['orphans', 'caution'],
  ['outdated', 'quiet'],
  ['gone', 'bad'],
];

function repoLines({ repo }: Dashboard['report']): Line[] {
  if (!repo) return [];
  const { uncommitted, ahead, behind, upstream } = repo;
  const news = [
    uncommitted.length > 0 && `${count(uncommitted.length, 'file')} uncommitted`,
    ahead && `${ahead} ahead`,
    behind && `${behind} behind`,
  ].filter(Boolean);
  if (news.length === 0) return [];
  const against = ahead || behind ? ` ${behind ? '' : 'of '}${upstream}` : '';
  const advice = upstream ? ' Run `niwa sync`.' : '';
  return [['Repo: ', tone('caution', news.join(', ') + against), `.${advice}`]];
}

function watcherLines(notification: Dashboard['notification'], now: Date): Line[] {
  if (!notification) return [];
  const { when, text, help } = notification;
  return [
    `The watcher's notification, ${ago(when, now)}: ${text}`,
    ...(help ? [[tone('quiet', help)]] : []),
  ];
}

export function dashboardLines(
  { report, config, skipped, notification, warnings }: Dashboard,
  now: Date,
): Line[] {
  const { machine, resources, lastApply: last } = report;
  const rows = TONES.map(([topic, color]) => [HEADINGS[topic], color, report[topic]] as const)
    .filter(([, , identities]) => identities.length > 0)
    .map(([label, color, identities]): Line => {
      const more =
        identities.length > NAMES_SHOWN ? ` and ${identities.length - NAMES_SHOWN} more` : '';
      return [
        tone(color, `${String(identities.length).padStart(5)} ${label.padEnd(20)}`),
        tone('quiet', identities.slice(0, NAMES_SHOWN).join(', ') + more),
      ];
    });
  const calm =
    skipped > 0
      ? `  In sync, but for ${skipped} that this system skips.`
      : '  Everything is in sync.';
  return paragraphs(
    [[tone('strong', machine || 'niwa'), `  ${count(resources, 'resource')} in ${config}`]],
    rows.length > 0 ? rows : [[tone('good', calm)]],
    report.outdated.length > 0 ? [OUTDATED_ADVICE] : [],
    warnings.map(
      ({ message, remedy }): Line => ['Secrets: ', tone('caution', message), `. ${remedy}`],
    ),
    watcherLines(notification, now),
    [
      last
        ? `Last run: ${count(last.steps, 'step')}, ${ago(last.when ?? undefined, now)}.`
        : 'Nothing has been applied yet.',
      ...repoLines(report),
    ],
  );
}
