import type { FileEdit } from '@niwa/sdk/internal/edited-files';
import type { Answered, DescribedAnswer, DescribedProposal } from '@niwa/sdk/internal/proposals';
import { count } from '@niwa/sdk/internal/words';
import type { ShownHunk } from '@niwa/write-back';
import { diffLines } from '../ui/diff.ts';
import { type Badge, type Row, rowLines, tally } from '../ui/rows.ts';
import { type Line, paragraphs, tone } from '../ui/text.ts';

function badgeOf({ state }: DescribedProposal): Badge {
  return state === 'in-sync' || state === 'gone' || state === 'foreign' ? 'in sync' : state;
}

export function proposalRow(proposal: DescribedProposal): Row {
  const { identity, unit, state, detail, caution } = proposal;
  return {
    group: unit ?? (state === 'orphan' ? 'no longer declared' : 'not in the config'),
    badge: badgeOf(proposal),
    identity,
    detail,
    notes: caution ? [caution] : [],
  };
}

function lineBelow({ line }: DescribedProposal, indent: string): Line[] {
  return line?.split('\n').map((text) => [indent, tone('change', text)]) ?? [];
}

export function proposalLines(proposals: readonly DescribedProposal[], decorated: boolean): Line[] {
  const rows = proposals.map((proposal) => ({
    ...proposalRow(proposal),
    after: proposal.unit === undefined ? lineBelow(proposal, '      ') : [],
  }));
  return paragraphs(rowLines(rows, decorated), [
    [`${count(proposals.length, 'proposal')}: `, ...tally(proposals.map(badgeOf)), '.'],
  ]);
}

/** The edit to each file of the repo, as a diff. */
export function editLines(edits: readonly FileEdit[], indented: boolean): Line[] {
  return edits.flatMap(({ file, sides }) =>
    diffLines(file, sides, indented ? '    ' : '', ['now', 'proposed']),
  );
}

export function hunkLines(hunk: ShownHunk): Line[] {
  const { number, of, line, above, removed, added, below, warning } = hunk;
  const around = (text: string): Line => `     ${text}`;
  return [
    '',
    ['    ', tone('change', `Hunk ${number} of ${of}, at line ${line}`)],
    ...above.map(around),
    ...removed.map((text): Line => ['    ', tone('bad', `-${text}`)]),
    ...added.map((text): Line => ['    ', tone('good', `+${text}`)]),
    ...below.map(around),
    ...(warning ? [['    ', tone('caution', warning)]] : []),
  ];
}

export function heldLines(answer: DescribedAnswer): Line[] {
  return [
    ['    ', tone('caution', `niwa will not edit this: ${answer.reason}`)],
    ...lineBelow(answer, '    '),
  ];
}

function answerDetail({
  outcome,
  reason,
  files,
  detail,
  deletes,
}: DescribedAnswer): string | undefined {
  if (reason) return reason;
  if (deletes && files)
    return files.length > 0 ? `deleted from ${files.join(', ')}` : 'deleted with it';
  if (outcome === 'merged')
    return `into ${files?.join(', ')}; the next apply brings the merge here`;
  if (files) return `into ${files.join(', ')}`;
  return outcome === 'passed' ? detail : undefined;
}

const answerBadge = ({ outcome }: DescribedAnswer): Badge =>
  outcome === 'held' ? 'held back' : outcome;

export function answerLines({ report, answers, undoable }: Answered, decorated: boolean): Line[] {
  const { notes = [] } = report;
  if (answers.length === 0)
    return [
      report.errors ? 'Nothing to pull in what could be read.' : 'Nothing to pull.',
      ...notes,
    ];
  const rows = answers.map(
    (answer): Row => ({
      ...proposalRow(answer),
      badge: answerBadge(answer),
      detail: answerDetail(answer),
      notes: [],
      after: answer.outcome === 'held' ? lineBelow(answer, '      ') : [],
    }),
  );
  const waits = (pull: DescribedAnswer['awaits']): boolean =>
    answers.some(({ awaits }) => awaits === pull);
  return paragraphs(rowLines(rows, decorated), [
    [`${count(answers.length, 'proposal')}: `, ...tally(answers.map(answerBadge)), '.'],
    ...notes,
    ...(waits('ask') ? ["To take the machine's side: `niwa pull <identity>`."] : []),
    ...(waits('offer') ? ['To remove an orphan: `niwa pull --remove <identity>`.'] : []),
    ...(undoable ? ['To take it back: `niwa undo`.'] : []),
  ]);
}
