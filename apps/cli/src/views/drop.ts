import type { DroppedItem } from '@niwa/sdk';
import type { FileEdit } from '@niwa/sdk/internal/edited-files';
import type { Finished } from '@niwa/sdk/internal/verbs/drop';
import { count } from '@niwa/sdk/internal/words';
import { type Badge, type Row, rowLines, tally } from '../ui/rows.ts';
import { type Line, paragraphs } from '../ui/text.ts';
import { editLines } from './pull.ts';

const MOST_NAMED_FILES = 4;

function rowOf({ identity, detail }: DroppedItem, badge: Badge): Row {
  return { badge, identity, detail: detail ?? undefined };
}

export function previewLines(
  items: readonly DroppedItem[],
  edits: readonly FileEdit[],
  decorated: boolean,
): Line[] {
  const rows = items.map((item) => rowOf(item, item.outcome === 'removed' ? 'remove' : 'forget'));
  const deleted = edits
    .filter(({ removed }) => removed)
    .map(({ file }) => `${file} is deleted from the repo.`);
  return paragraphs(
    rowLines(rows, decorated),
    editLines(
      edits.filter(({ removed }) => !removed),
      false,
    ),
    deleted,
  );
}

export function reportLines({ report, undoable }: Finished, decorated: boolean): Line[] {
  const { items, files, notes } = report;
  const changed =
    files.length > MOST_NAMED_FILES ? `${files[0]} and ${files.length - 1} more` : files.join(', ');
  return paragraphs(
    rowLines(
      items.map((item) => rowOf(item, item.outcome)),
      decorated,
    ),
    [
      [`${count(items.length, 'resource')}: `, ...tally(items.map(({ outcome }) => outcome)), '.'],
      ...(files.length > 0 ? [`Changed in the repo: ${changed}.`] : []),
      ...notes,
      ...(undoable ? ['To take it back: `niwa undo`.'] : []),
    ],
  );
}
