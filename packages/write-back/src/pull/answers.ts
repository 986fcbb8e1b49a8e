import { type Deletion, type Draft, NoEdit, renderStatement } from '@niwa/config-edit';
import { formatIdentity, parseIdentity } from '@niwa/identity';
import {
  type Claim,
  type Identity,
  NiwaError,
  type PlanItem,
  type Problem,
  problemOf,
  systemCode,
} from '@niwa/model';
import type { Proposal, Transaction } from '@niwa/reconcile/engine';
import { holdsCredential } from '../credentials.ts';
import { landEdit, prepareDeletion, prepareEdit } from '../edits.ts';
import type { Workspace } from '../workspace.ts';
import { homePathWarnings } from './home-path.ts';
import { forDestination } from './override.ts';

/** What became of one proposal. */
export interface Answer {
  readonly proposal: Proposal;
  readonly status:
    | 'pulled'
    | 'merged'
    | 'removed'
    | 'kept'
    | 'never'
    | 'passed'
    | 'held'
    | 'failed';
  readonly problem?: Problem;
  /** The files in the repo that it changed. */
  readonly files?: readonly string[];
  /** What a person should know of what was taken. */
  readonly notes?: readonly string[];
  /** The others that have a source which it changed, as they stand now. */
  readonly sharers?: readonly PlanItem[];
}

/** The line that a proposal comes to, for a person to read or to write themselves. */
export function lineOf(workspace: Workspace, { rewrite }: Proposal): string | undefined {
  const [form] = rewrite && !holdsCredential(workspace, rewrite) ? rewrite.forms : [];
  return form && renderStatement({ ...form, shared: false });
}

export function held(proposal: Proposal, message: string): Answer {
  return { proposal, status: 'held', problem: { message } };
}

interface Taking {
  /** A person's own words for its line. */
  readonly text?: string;
  /** Only some of its hunks are taken. */
  readonly inPart?: boolean;
  /** It was asked for by name, which also covers whatever else has its source. */
  readonly isNamed?: boolean;
  /** Proposals of the very same edit. They are acknowledged in its step, so that one undo covers all. */
  readonly twins?: readonly Proposal[];
}

/** The proven edit for a proposal, or the answer that holds it back. */
export async function draftFor(
  workspace: Workspace,
  proposal: Proposal,
  { text, isNamed }: Taking = {},
): Promise<Draft | Deletion | Answer> {
  const { identity, rewrite, obstacle, item, goneWith } = proposal;
  try {
    if (goneWith && workspace.destination?.isHost && !item?.winner.unit?.host)
      return held(
        proposal,
        'a host file cannot take a line away, so it needs a pull without --host',
      );
    if (goneWith)
      return await prepareDeletion(workspace, { targets: [identity], tolerated: goneWith });
    if (!rewrite) return held(proposal, obstacle ?? 'no line can say it');
    return await prepareEdit(workspace, parseIdentity(identity).kind, rewrite, {
      declared: item ? [item] : [],
      text,
      movesSharers: isNamed,
    });
  } catch (error) {
    if (error instanceof NoEdit) return held(proposal, error.message);
    return failed(proposal, error);
  }
}

export function failed(proposal: Proposal, error: unknown): Answer {
  if (!(error instanceof NiwaError) && !systemCode(error)) throw error;
  return { proposal, status: 'failed', problem: problemOf(error) };
}

/** Takes the machine's side. The edit is worked out afresh, as the repo may have moved on. */
export async function accept(
  workspace: Workspace,
  transaction: Transaction,
  offered: Proposal,
  how: Taking = {},
): Promise<Answer> {
  if (offered.goneWith && transaction.hasMade(offered.identity))
    return { proposal: offered, status: 'pulled', files: [] };
  const proposal = await forDestination(workspace, offered);
  return { ...(await take(workspace, transaction, proposal, how)), proposal: offered };
}

async function deleteLine(
  workspace: Workspace,
  transaction: Transaction,
  proposal: Proposal,
  deletion: Deletion,
): Promise<Answer> {
  try {
    await landEdit(workspace, transaction, deletion);
  } catch (error) {
    return failed(proposal, error);
  }
  for (const identity of deletion.deleted) await transaction.forget(identity);
  return { proposal, status: 'pulled', files: deletion.files.map(({ to }) => to) };
}

async function take(
  workspace: Workspace,
  transaction: Transaction,
  proposal: Proposal,
  how: Taking,
): Promise<Answer> {
  const { text, inPart, twins = [] } = how;
  const draft = await draftFor(workspace, proposal, how);
  if ('status' in draft) return draft;
  if ('deleted' in draft) return deleteLine(workspace, transaction, proposal, draft);
  const { identity, merged, acknowledges, actual } = proposal;
  // If a person's own line says something else, the machine's value is what it is pending from.
  const live = merged ?? (text === undefined ? acknowledges : actual);
  const acknowledging = new Map<Identity, Claim>(live ? [[identity, live]] : draft.winners);
  for (const sharer of draft.sharers) {
    const twin = twins.find((each) => each.identity === formatIdentity(sharer.kind, sharer.key));
    if (twin) acknowledging.set(twin.identity, twin.acknowledges ?? sharer);
  }
  // What is left of a conflict still needs a decision, so it must not come to look like drift.
  const staysOpen = inPart && proposal.state !== 'drift';
  try {
    const notes = homePathWarnings(workspace.machine, draft.files);
    await landEdit(workspace, transaction, draft, staysOpen ? undefined : acknowledging);
    const files = draft.files.map(({ to }) => to);
    const sharers = await transaction.assess(draft.sharers);
    return { proposal, status: merged ? 'merged' : 'pulled', files, notes, sharers };
  } catch (error) {
    return failed(proposal, error);
  }
}

export async function remove(
  transaction: Transaction,
  proposals: readonly Proposal[],
): Promise<Answer[]> {
  const outcomes = new Map(
    (await transaction.remove(proposals)).map((each) => [each.item.identity, each]),
  );
  return proposals.map((proposal) => {
    const { status, problem, note } = outcomes.get(proposal.identity) ?? {};
    if (problem) return { proposal, status: 'failed', problem };
    if (status === 'unreached') return held(proposal, 'an earlier removal failed');
    return status === 'left' && note
      ? { proposal, status: 'kept', problem: { message: note } }
      : { proposal, status: 'removed' };
  });
}

export function decline(transaction: Transaction, proposal: Proposal): Answer {
  transaction.decline(proposal);
  return { proposal, status: 'never' };
}

const DECISIONS: Readonly<Partial<Record<Proposal['state'], string>>> = {
  missing: 'it was removed by hand; taking that deletes its line',
  protected: 'niwa never put it there',
  conflict: 'both sides changed, and they do not merge',
};

function decisionOn({ state, item }: Proposal): string {
  const { source, ignore } = item?.winner ?? {};
  // Only the files of a folder have `ignore`, and none of them has a line of its own.
  return state === 'missing' && ignore
    ? `it was removed by hand; taking that deletes its source in ${source}`
    : (DECISIONS[state] ?? state);
}

/** Accepts whatever needs no decision, and names the rest. */
export function acceptIfSure(
  workspace: Workspace,
  transaction: Transaction,
  proposal: Proposal,
): Answer | Promise<Answer> {
  const { pull, caution, obstacle } = proposal;
  if (pull === 'propose' || obstacle) return accept(workspace, transaction, proposal);
  return held(
    proposal,
    pull === 'offer' ? 'a removal needs its own yes' : (caution ?? decisionOn(proposal)),
  );
}
