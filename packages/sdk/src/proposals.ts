import { type PlanItem, type Unread, unitName } from '@niwa/model';
import { describe, type Proposal } from '@niwa/reconcile/engine';
import {
  type Answer,
  type Answering,
  answerProposals,
  type Interviewer,
  lineOf,
  type RunHooks,
} from '@niwa/write-back';
import type { App } from './app.ts';
import { messageOf, placeOf, type Quoted, quote } from './diagnostics.ts';
import { describeEdits, type FileEdit } from './edited-files.ts';
import { orphanDetail } from './items.ts';
import type { PullReport, Proposal as Reported } from './library/reports.ts';
import { masked } from './masking.ts';
import { ownSource, unappliedSource } from './sources.ts';

export interface DescribedProposal extends Reported {
  /** Present when a line declares it. */
  readonly unit?: string;
  readonly caution?: string;
  /** Accepting it deletes a line. */
  readonly deletes: boolean;
}

export interface DescribedAnswer extends DescribedProposal {
  readonly outcome: Answer['status'];
  /** The answer by name that would settle one that was held back. */
  readonly awaits?: Proposal['pull'];
}

/** Proposals that nobody has answered. */
export interface Listed {
  readonly report: PullReport;
  readonly proposals: readonly DescribedProposal[];
  readonly failures: readonly Quoted[];
}

export interface Answered {
  readonly report: PullReport;
  readonly answers: readonly DescribedAnswer[];
  readonly failures: readonly Quoted[];
  readonly undoable: boolean;
}

/** Whoever walks through the proposals. */
export interface Person extends Omit<Interviewer, 'introduce' | 'preview'> {
  introduce(proposal: DescribedProposal): void;
  showEdits(edits: readonly FileEdit[]): void;
  showHeld(answer: DescribedAnswer): void;
}

function deletionDetail(app: App, item: PlanItem): string {
  const source = ownSource(app, item.winner);
  if (source === undefined) return 'removed by hand; its line can be deleted';
  // One file of a folder has no line of its own.
  const what =
    source === item.winner.source
      ? `its line can be deleted, and ${source} unless it is used elsewhere`
      : `${source} can be deleted`;
  const edits = unappliedSource(app, item) ? '; that has edits which were never applied' : '';
  return `removed by hand; ${what}${edits}`;
}

/** What a person should know of an answer, once it is carried out. */
function notesOn(app: App, { proposal, files, notes = [] }: Answer): readonly string[] {
  const source = proposal.goneWith && unappliedSource(app, proposal.item);
  if (!source || !files?.includes(source)) return notes;
  return [...notes, `${source} had edits which were never applied. The archive has them.`];
}

function proposalDetail(app: App, proposal: Proposal): string {
  const { identity, state, actual, item, merged, rewrite, obstacle } = proposal;
  if (state === 'orphan') return orphanDetail(proposal);
  if (proposal.goneWith && item) return deletionDetail(app, item);
  if (obstacle) return obstacle;
  const source = rewrite?.copies?.[0]?.to;
  if (source && rewrite?.replaces) return `has a mode of its own; would move to ${source}`;
  if (item && actual && state === 'unmanaged')
    return `${describe(app, identity, actual)}, which is more than the config says`;
  if (source && !item) return `new; would be copied to ${source}`;
  if (source)
    return merged ? `both sides changed, and merge into ${source}` : `differs from ${source}`;
  const now = actual ? describe(app, identity, actual) : 'gone';
  if (item?.declared.bytes !== undefined) return 'differs from its line';
  return item ? `${describe(app, identity, item.declared)} in the config, ${now} here` : now;
}

function describeProposal(app: App, proposal: Proposal): DescribedProposal {
  const { identity, state, pull, item, actual, rewrite, merged, caution } = proposal;
  return {
    detail: proposalDetail(app, proposal),
    identity,
    line: (actual?.bytes === undefined && lineOf(app, proposal)) || null,
    location: placeOf(item?.winner.location),
    merges: merged !== undefined,
    needsDecision: pull !== 'propose' || !rewrite,
    source: rewrite?.copies?.[0]?.to ?? null,
    state,
    unit: item && unitName(item.winner),
    caution,
    deletes: proposal.goneWith !== undefined,
  };
}

function describeAnswer(app: App, answer: Answer, isNamed = false): DescribedAnswer {
  const { proposal, status, files, problem } = answer;
  return {
    ...describeProposal(app, proposal),
    files,
    outcome: status,
    reason: masked(problem)?.message,
    awaits: status === 'held' && !proposal.obstacle && !isNamed ? proposal.pull : undefined,
  };
}

export function interviewing(app: App, person: Person): Interviewer {
  return {
    ...person,
    introduce: (proposal) => person.introduce(describeProposal(app, proposal)),
    preview: (draft) =>
      'status' in draft
        ? person.showHeld(describeAnswer(app, draft))
        : person.showEdits(describeEdits(app, draft.files)),
  };
}

export function listed(app: App, proposals: readonly Proposal[]): Listed {
  const described = proposals.map((proposal) => describeProposal(app, proposal));
  return {
    report: { proposals: described.map(({ unit, caution, deletes, ...rest }) => rest) },
    proposals: described,
    failures: [],
  };
}

/** What could not be read may have something to pull, so it fails a run that was to see everything. */
export function withUnread<T extends Listed | Answered>(
  app: App,
  result: T,
  problems: readonly Unread[],
): T {
  if (problems.length === 0) return result;
  const unread = quote(app.machine, problems);
  return {
    ...result,
    report: { ...result.report, errors: unread.map(messageOf), ok: false },
    failures: [...result.failures, ...unread],
  };
}

/** It is a failure if one of those that were `chosen` by name is held back. */
export async function answered(
  app: App,
  verb: string,
  answering: Answering,
  hooks: RunHooks,
  chosen: readonly Proposal[] = [],
): Promise<Answered> {
  const named = new Set(chosen);
  const { value, notes, undoable } = await answerProposals(app, verb, answering, hooks);
  const failures = value.flatMap(({ proposal, status, problem }) =>
    problem && (status === 'failed' || (status === 'held' && named.has(proposal)))
      ? { ...problem, message: `${proposal.identity}: ${problem.message}` }
      : [],
  );
  const answers = value.map((answer) => describeAnswer(app, answer, named.has(answer.proposal)));
  const proposals = answers.map(
    ({ unit, caution, deletes, awaits, files = [], outcome, reason = null, ...rest }) => ({
      ...rest,
      files,
      outcome,
      reason,
    }),
  );
  return {
    report: {
      notes: [...new Set(value.flatMap((answer) => notesOn(app, answer))), ...notes],
      proposals,
      ok: failures.length === 0,
    },
    answers,
    failures: quote(app.machine, failures),
    undoable,
  };
}
