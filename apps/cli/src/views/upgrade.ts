import type { UpgradeItem, UpgradeReport } from '@niwa/sdk';
import { count } from '@niwa/sdk/internal/words';
import { type Badge, type Row, rowLines, tally } from '../ui/rows.ts';
import { type Line, paragraphs, type Span } from '../ui/text.ts';

interface Showing {
  readonly decorated: boolean;
  /** What is current is listed too. */
  readonly all: boolean;
}

const BADGES: Readonly<Record<UpgradeItem['outcome'], Badge>> = {
  outdated: 'outdated',
  upgraded: 'upgraded',
  installed: 'installed',
  current: 'current',
  held: 'held back',
  absent: 'skipped',
  unknown: 'unknown',
  failed: 'failed',
  unreached: 'not reached',
};

function hasMoved({ outcome, to }: UpgradeItem): boolean {
  return outcome === 'upgraded' || (outcome === 'failed' && to !== null);
}

function detailOf({ outcome, title, from, to, detail }: UpgradeItem): string {
  if (outcome === 'absent') return 'not installed; `niwa apply` does that';
  const versions = [from, to].filter((each) => each !== null).join(' → ');
  const said = [title, versions].filter(Boolean).join(' ');
  return outcome === 'held' ? `${said}; ${detail}` : said;
}

function rowOf(item: UpgradeItem, group: string | undefined): Row {
  const { identity, outcome, detail } = item;
  // A failure is told in full below the rows.
  const notes = outcome === 'upgraded' && detail ? [detail] : [];
  return { group, badge: BADGES[outcome], identity, detail: detailOf(item), notes };
}

function summary(items: readonly UpgradeItem[]): Span[] {
  const badges = tally(items.map(({ outcome }) => BADGES[outcome]));
  return [count(items.length, 'package'), ': ', ...badges, '.'];
}

/** Rows under headings that say what is to happen to them, or has. */
export function itemLines(items: readonly UpgradeItem[], { decorated, all }: Showing): Line[] {
  const headed = (item: UpgradeItem): [rank: number, heading: string | undefined] => {
    const { outcome, beside, irreversible } = item;
    if (beside) return [1, outcome === 'outdated' ? 'Will move with them' : 'Moved with them'];
    if (irreversible && (outcome === 'outdated' || hasMoved(item)))
      return [2, `Cannot be taken back, as ${irreversible}`];
    return ['held', 'absent', 'current'].includes(outcome) ? [3, 'Left alone'] : [0, undefined];
  };
  const rows = items
    .filter(({ outcome }) => all || outcome !== 'current')
    .sort((a, b) => headed(a)[0] - headed(b)[0])
    .map((item) => rowOf(item, headed(item)[1]));
  return rowLines(rows, decorated);
}

export function reportLines(
  { items, notes, entry, dryRun, interrupted, ok }: UpgradeReport,
  show: Showing & { readonly previewed: boolean },
): Line[] {
  if (items.length === 0) return ['The config declares no package that niwa can upgrade here.'];
  // The preview has just shown these. A package may have been held since.
  const news = items.filter(({ outcome }) => !['absent', 'current'].includes(outcome));
  const outdated = items.some(({ outcome }) => outcome === 'outdated');
  const moved = items.filter(hasMoved);
  const lasting = moved.filter(({ irreversible }) => irreversible).length;
  const back = lasting > 0 ? `all but ${lasting} of them` : 'it';
  return paragraphs(itemLines(show.previewed ? news : items, show), [
    [
      interrupted ? 'Interrupted. ' : '',
      ok && !outdated && entry === null ? 'Nothing to upgrade. ' : '',
      ...summary(items),
    ],
    ...notes,
    ...(dryRun && outdated ? ['Nothing was changed. Run it without --dry-run to upgrade.'] : []),
    ...(moved.length > lasting ? [`To take ${back} back: \`niwa undo\`.`] : []),
  ]);
}
