import type { Imported } from '@niwa/sdk/internal/verbs/import';
import { count } from '@niwa/sdk/internal/words';
import { type Row, rowLines } from '../ui/rows.ts';
import type { Terminal } from '../ui/terminal.ts';
import { type Line, paragraphs } from '../ui/text.ts';
import { editLines } from './pull.ts';

export function importLines(imported: Imported, terminal: Terminal, dryRun: boolean): Line[] {
  const { carried, known, left, modules, edits, changes } = imported;
  const rows = [
    ...carried.map(
      ({ topic, resources }): Row => ({
        badge: 'carried',
        identity: topic,
        detail: count(resources, 'resource'),
      }),
    ),
    ...left.map(
      ({ place, reason }): Row => ({ badge: 'not carried', identity: place, detail: reason }),
    ),
  ];
  const total = carried.reduce((sum, { resources }) => sum + resources, 0);
  const summary = [
    `${count(total, 'resource')} carried over`,
    ...(known > 0 ? [`${known} in the config already`] : []),
    ...(left.length > 0 ? [`${left.length} not carried, and noted in comments`] : []),
  ];
  const ending = dryRun
    ? 'This was a dry run: nothing was written.'
    : `Wrote ${modules.join(', ')}. Next: \`niwa plan\`, or \`niwa undo\` to take it back.`;
  return paragraphs(editLines(edits, terminal.animated), rowLines(rows, terminal.decorated), [
    `${summary.join(', ')}.`,
    changes ? ending : 'Nothing was changed.',
  ]);
}
