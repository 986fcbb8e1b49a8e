import type { DescribedStep, Undone } from '@niwa/sdk/internal/verbs/undo';
import { count } from '@niwa/sdk/internal/words';
import { type Badge, type Row, rowLines, tally } from '../ui/rows.ts';
import { type Line, paragraphs } from '../ui/text.ts';

const BADGES: Readonly<Record<Undone['outcomes'][number]['status'], Badge>> = {
  reversed: 'undone',
  kept: 'kept',
  irreversible: 'irreversible',
  edited: 'changed',
  failed: 'failed',
  unreached: 'not reached',
};

function stepRow({ verb, entry, identity, detail }: DescribedStep): Row {
  return { group: `${verb} ${entry}`, badge: 'undo', identity, detail };
}

export function previewLines(steps: readonly DescribedStep[], decorated: boolean): Line[] {
  return rowLines(steps.map(stepRow), decorated);
}

export function reportLines(
  { report, outcomes }: Undone,
  decorated: boolean,
  show: { undone: boolean },
): Line[] {
  const { notes, interrupted } = report;
  if (outcomes.length === 0) return ['Nothing to undo.'];
  const rows = outcomes
    .filter(({ status, note }) => show.undone || !report.ok || status !== 'reversed' || note)
    .map((outcome) => ({ ...stepRow(outcome), badge: BADGES[outcome.status] }));
  const badges = tally(outcomes.map(({ status }) => BADGES[status]));
  return paragraphs(rowLines(rows, decorated), [
    [interrupted ? 'Interrupted. ' : '', `${count(outcomes.length, 'step')}: `, ...badges, '.'],
    ...notes,
  ]);
}
