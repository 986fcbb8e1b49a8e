import type { Imported, Remark } from '@niwa/sdk/internal/verbs/import';
import { count } from '@niwa/sdk/internal/words';
import { type Badge, type Row, rowLines } from '../ui/rows.ts';
import type { Terminal } from '../ui/terminal.ts';
import { type Line, paragraphs, tone } from '../ui/text.ts';
import { editLines } from './pull.ts';

const MOST_SHOWN = 4;
const WIDEST_TEXT = 72;

interface Showing {
  readonly dryRun: boolean;
  /** Every place is named, however many share a reason. */
  readonly isFull: boolean;
}

function excerpt(text: string): string {
  const line = [...text.replace(/\s*\\?\n\s*/g, ' ')];
  return line.length > WIDEST_TEXT ? `${line.slice(0, WIDEST_TEXT - 1).join('')}…` : line.join('');
}

function shortened(lines: readonly Line[], indent: string, { isFull }: Showing): readonly Line[] {
  if (isFull || lines.length <= MOST_SHOWN + 1) return lines;
  const more = `${indent}and ${lines.length - MOST_SHOWN} more, which -v lists`;
  return [...lines.slice(0, MOST_SHOWN), [tone('quiet', more)]];
}

/** One row for each reason, with its places below it. */
function remarkRows(badge: Badge, remarks: readonly Remark[], showing: Showing): Row[] {
  const indent = ' '.repeat(6);
  return remarks.map(({ why, places }) => {
    const lines = places.map(
      ({ place, text }): Line => [indent, place, text ? tone('quiet', `  ${excerpt(text)}`) : ''],
    );
    return { badge, identity: why, after: shortened(lines, indent, showing) };
  });
}

function summaryOf({ ok, carried, elsewhere, known, left }: Imported): string {
  const total = carried.reduce((sum, { resources }) => sum + resources, 0);
  const listed = left.reduce((sum, { places }) => sum + places.length, 0);
  if (!ok) return 'Nothing could be carried over, so nothing was written.';
  const parts = [
    `${count(total, 'resource')} carried over`,
    ...(elsewhere > 0 ? [`${elsewhere} more for other machines`] : []),
    ...(known > 0 ? [`${known} in the config already`] : []),
    ...(listed > 0 ? [`${listed} not carried, and noted in comments`] : []),
  ];
  return `${parts.join(', ')}.`;
}

function endingOf({ ok, modules }: Imported, { dryRun }: Showing): string[] {
  if (!ok) return [];
  if (modules.length === 0) return ['Nothing was changed.'];
  return dryRun
    ? ['This was a dry run: nothing was written.']
    : [`Wrote ${modules.join(', ')}. Next: \`niwa plan\`, or \`niwa undo\` to take it back.`];
}

export function importLines(imported: Imported, terminal: Terminal, showing: Showing): Line[] {
  const { taken, carried, left, caveats, needless, warnings, edits } = imported;
  const rows = [
    ...carried.map(
      ({ topic, resources }): Row => ({
        badge: 'carried',
        identity: topic,
        detail: count(resources, 'resource'),
      }),
    ),
    ...remarkRows('passed', needless, showing),
    ...remarkRows('differs', caveats, showing),
    ...remarkRows('not carried', left, showing),
  ];
  return paragraphs(
    editLines(edits, terminal.animated),
    taken.flatMap(({ paths, as }) =>
      shortened(
        paths.map((path) => `Took ${path} for ${as}.`),
        '  ',
        showing,
      ),
    ),
    rowLines(rows, terminal.decorated),
    warnings.map((warning): Line => [tone('caution', warning)]),
    [summaryOf(imported), ...endingOf(imported, showing)],
  );
}
