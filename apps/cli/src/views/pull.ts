import type { Draft } from '@niwa/config-edit';
import { type Content, unitName } from '@niwa/model';
import { describe, type Proposal, type Transacted } from '@niwa/reconcile/engine';
import type { App } from '../app.ts';
import { type Answer, lineOf } from '../pulling/answers.ts';
import { diffLines } from '../ui/diff.ts';
import { type Badge, type Row, rowLines, tally } from '../ui/rows.ts';
import { count, type Line, paragraphs, tone } from '../ui/text.ts';
import { locationJson } from './diagnostic.ts';

const MOST_SHOWN_BYTES = 4 * 1024 * 1024;

function proposalDetail(app: App, proposal: Proposal): string {
  const { identity, state, actual, item, edited, merged, rewrite, obstacle } = proposal;
  if (state === 'orphan')
    return edited ? 'edited since the last apply; can be removed' : 'can be removed';
  if (obstacle) return obstacle;
  const source = rewrite?.copies?.[0]?.to;
  if (source)
    return merged ? `both sides changed, and merge into ${source}` : `differs from ${source}`;
  const now = actual ? describe(app, identity, actual) : 'gone';
  if (item?.declared.bytes !== undefined) return 'differs from its line';
  return item ? `${describe(app, identity, item.declared)} in the config, ${now} here` : now;
}

function badgeOf({ state }: Proposal): Badge {
  return state === 'in-sync' || state === 'gone' || state === 'foreign' ? 'in sync' : state;
}

export function proposalRow(app: App, proposal: Proposal): Row {
  const { identity, item, state, caution } = proposal;
  return {
    group:
      (item && unitName(item.winner)) ??
      (state === 'orphan' ? 'no longer declared' : 'not in the config'),
    badge: badgeOf(proposal),
    identity,
    detail: proposalDetail(app, proposal),
    notes: caution ? [caution] : [],
  };
}

/** A new line is shown whole. An edit to an old one may hold a whole file, and is not. */
function lineBelow(proposal: Proposal, indent: string): Line[] {
  const isFile = proposal.actual?.bytes !== undefined;
  const line = isFile ? undefined : lineOf(proposal);
  return line?.split('\n').map((text) => [indent, tone('change', text)]) ?? [];
}

export function proposalLines(app: App, proposals: readonly Proposal[]): Line[] {
  const rows = proposals.map((proposal) => ({
    ...proposalRow(app, proposal),
    after: proposal.item ? [] : lineBelow(proposal, '      '),
  }));
  return paragraphs(rowLines(rows, app.terminal.decorated), [
    [`${count(proposals.length, 'proposal')}: `, ...tally(proposals.map(badgeOf)), '.'],
  ]);
}

/** The edit to each file of the repo, as a diff. */
export function draftLines({ machine, terminal }: App, { files }: Pick<Draft, 'files'>): Line[] {
  const read = (path: string): Uint8Array | undefined => {
    const stat = machine.files.follow(path);
    if (!stat) return new Uint8Array();
    return stat.size > MOST_SHOWN_BYTES ? undefined : machine.files.read(path);
  };
  const bytesOf = (content: Content): Uint8Array | undefined =>
    typeof content === 'object' && 'copyOf' in content
      ? read(content.copyOf)
      : Buffer.from(content);
  return files.flatMap(({ to, content }) => {
    const sides = { actual: read(`${machine.paths.config}/${to}`), declared: bytesOf(content) };
    return diffLines(to, sides, terminal.animated ? '    ' : '', ['now', 'proposed']);
  });
}

export function heldLines({ proposal, problem }: Answer): Line[] {
  return [
    ['    ', tone('caution', `niwa will not edit this: ${problem?.message}`)],
    ...lineBelow(proposal, '    '),
  ];
}

function answerDetail(app: App, { proposal, status, problem, files }: Answer): string | undefined {
  if (problem) return problem.message;
  if (status === 'merged') return `into ${files?.join(', ')}; the next apply brings the merge here`;
  if (files) return `into ${files.join(', ')}`;
  return status === 'passed' ? proposalDetail(app, proposal) : undefined;
}

const answerBadge = ({ status }: Answer): Badge => (status === 'held' ? 'held back' : status);

export function answerLines(
  app: App,
  { value: answers, notes, undoable }: Transacted<Answer[]>,
): Line[] {
  if (answers.length === 0) return ['Nothing to pull.', ...notes];
  const rows = answers.map(
    (answer): Row => ({
      ...proposalRow(app, answer.proposal),
      badge: answerBadge(answer),
      detail: answerDetail(app, answer),
      notes: [],
      after: answer.status === 'held' ? lineBelow(answer.proposal, '      ') : [],
    }),
  );
  const waits = (pull: Proposal['pull']): boolean =>
    answers.some(
      ({ status, proposal }) => status === 'held' && proposal.pull === pull && !proposal.obstacle,
    );
  return paragraphs(rowLines(rows, app.terminal.decorated), [
    [`${count(answers.length, 'proposal')}: `, ...tally(answers.map(answerBadge)), '.'],
    ...notes,
    ...(waits('ask') ? ["To take the machine's side: `niwa pull <identity>`."] : []),
    ...(waits('offer') ? ['To remove an orphan: `niwa pull --remove <identity>`.'] : []),
    ...(undoable ? ['To take it back: `niwa undo`.'] : []),
  ]);
}

export function proposalJson(app: App, proposal: Proposal): object {
  const { identity, state, pull, item, actual, rewrite, merged } = proposal;
  return {
    detail: proposalDetail(app, proposal),
    identity,
    line: (actual?.bytes === undefined && lineOf(proposal)) || null,
    location: locationJson(item?.winner.location),
    merges: merged !== undefined,
    needsDecision: pull !== 'propose' || !rewrite,
    source: rewrite?.copies?.[0]?.to ?? null,
    state,
  };
}

export function answersJson(app: App, { value, notes }: Transacted<Answer[]>): object {
  return {
    notes,
    proposals: value.map((answer) => ({
      ...proposalJson(app, answer.proposal),
      files: answer.files ?? [],
      outcome: answer.status,
      reason: answer.problem?.message ?? null,
    })),
  };
}
