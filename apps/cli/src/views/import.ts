import type { EditedFile } from '@niwa/config-edit';
import { placeOf } from '@niwa/importers';
import { groupBy } from '@niwa/model';
import type { App } from '../app.ts';
import type { Sifted } from '../importing/sift.ts';
import { type Row, rowLines } from '../ui/rows.ts';
import { count, type Line, paragraphs } from '../ui/text.ts';
import { draftLines } from './pull.ts';

export interface ImportReport {
  readonly findings: readonly Sifted[];
  readonly carried: readonly Sifted[];
  readonly files: readonly EditedFile[];
  readonly dryRun: boolean;
}

function resources(findings: readonly Sifted[]): number {
  return findings.reduce((sum, { declarations = [] }) => sum + declarations.length, 0);
}

/** In the order of their lines, and once each, however often a loop came by. */
function leftOut({ findings }: ImportReport): Sifted[] {
  const byFile = groupBy(
    findings.filter(({ reason }) => reason),
    ({ file }) => file,
  );
  const sorted = [...byFile.values()].flatMap((left) =>
    left.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)),
  );
  return [...new Map(sorted.map((each) => [`${placeOf(each)} ${each.reason}`, each])).values()];
}

export function importLines(app: App, report: ImportReport): Line[] {
  const { findings, carried, files, dryRun } = report;
  const [left, known] = [leftOut(report), resources(findings.filter((each) => each.known))];
  const rows = [
    ...Array.from(
      groupBy(carried, ({ topic }) => topic),
      ([topic, lines]): Row => ({
        badge: 'carried',
        identity: topic,
        detail: count(resources(lines), 'resource'),
      }),
    ),
    ...left.map(
      (each): Row => ({ badge: 'not carried', identity: placeOf(each), detail: each.reason }),
    ),
  ];
  const modules = files.filter(({ content }) => typeof content === 'string');
  const summary = [
    `${count(resources(carried), 'resource')} carried over`,
    ...(known > 0 ? [`${known} in the config already`] : []),
    ...(left.length > 0 ? [`${left.length} not carried, and noted in comments`] : []),
  ];
  const ending = dryRun
    ? 'This was a dry run: nothing was written.'
    : `Wrote ${modules.map(({ to }) => to).join(', ')}. Next: \`niwa plan\`, or \`niwa undo\` to take it back.`;
  return paragraphs(
    dryRun ? draftLines(app, { files: modules }) : [],
    rowLines(rows, app.terminal.decorated),
    [`${summary.join(', ')}.`, files.length > 0 ? ending : 'Nothing was changed.'],
  );
}

export function importJson(report: ImportReport): object {
  const place = ({ file, line }: Sifted): object => ({ file, line: line ?? null });
  return {
    carried: report.carried.map((each) => ({ ...place(each), module: each.topic })),
    dryRun: report.dryRun,
    files: report.files.map(({ to }) => to),
    known: report.findings.filter(({ known }) => known).map(place),
    notCarried: leftOut(report).map((each) => ({ ...place(each), reason: each.reason })),
    ok: true,
  };
}
