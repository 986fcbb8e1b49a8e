import type { Applied, DescribedOutcome, Verified } from '@niwa/sdk/internal/applied';
import { count } from '@niwa/sdk/internal/words';
import { type Badge, type Row, rowLines, tally } from '../ui/rows.ts';
import { type Line, paragraphs, tone } from '../ui/text.ts';
import { itemRow, remedyOnce, stateBadge } from './item.ts';
import { LEFT_ADVICE, orphanAdvice } from './plan.ts';

function badgeOf({ status, state }: DescribedOutcome): Badge {
  if (status === 'left') return stateBadge(state);
  if (status === 'unreached') return 'not reached';
  return status === 'in-sync' ? 'in sync' : status;
}

export function reportLines(
  { report, outcomes, stopped }: Applied,
  decorated: boolean,
  show: { all?: boolean; applied: boolean; verb?: string },
): Line[] {
  const { notes, entry, interrupted, orphans } = report;
  const remedy = remedyOnce();
  const rows = outcomes
    .filter(({ status, remarkable }) => {
      if (show.all || remarkable) return true;
      return status === 'applied' ? show.applied || !report.ok : status !== 'in-sync';
    })
    .map(
      (outcome): Row => ({
        ...itemRow(outcome),
        badge: badgeOf(outcome),
        notes: [
          ...outcome.notes,
          ...remedy(outcome.status === 'failed' ? undefined : outcome.remedy),
        ],
      }),
    );
  const idle = report.ok && entry === null;
  return paragraphs(rowLines(rows, decorated), [
    [
      interrupted ? 'Interrupted. ' : '',
      idle ? 'Nothing was changed. ' : '',
      count(outcomes.length, 'resource'),
      ...(outcomes.length > 0 ? [': ', ...tally(outcomes.map(badgeOf))] : []),
      '.',
    ],
    ...notes,
    ...(stopped ? [`To go on past a failure: \`niwa ${show.verb ?? 'apply'} --keep-going\`.`] : []),
    ...orphanAdvice(orphans.length),
    ...(outcomes.some(({ status }) => status === 'left') ? [LEFT_ADVICE] : []),
  ]);
}

export function verificationLines({ ok, items, unsettled }: Verified, decorated: boolean): Line[] {
  const badges = tally(items.map(({ state }) => stateBadge(state)));
  if (ok) return [[tone('good', 'Verified'), ...(items.length > 0 ? [': ', ...badges] : []), '.']];
  const rows = unsettled.map(itemRow);
  return paragraphs(
    [[tone('bad', 'Verification failed'), ': ', ...badges, '.']],
    rowLines(rows, decorated),
  );
}
