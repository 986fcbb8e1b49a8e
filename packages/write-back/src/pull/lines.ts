// Changed values and new entries are proved together, so that a pull of many is not many runs of the config.
import { setImmediate } from 'node:timers/promises';
import { canJoin, type JointDraft, type Together } from '@niwa/config-edit';
import { parseIdentity } from '@niwa/identity';
import type { Claim, Identity, Rewrite } from '@niwa/model';
import type { Proposal, Transaction } from '@niwa/reconcile/engine';
import { holdsCredential } from '../credentials.ts';
import { landEdit, prepareTogether } from '../edits.ts';
import type { Workspace } from '../workspace.ts';
import { type Answer, accept, failed } from './answers.ts';
import { homePathWarnings } from './home-path.ts';

export type LineEdit = Proposal & { readonly rewrite: Rewrite };

/** Whether accepting it needs no decision, and only changes a line or adds to one. */
export function isLineEdit({ destination }: Workspace, proposal: Proposal): proposal is LineEdit {
  const { pull, rewrite, item, merged, goneWith } = proposal;
  if (pull !== 'propose' || !rewrite || merged || goneWith || destination?.isHost) return false;
  const fits = item ? rewrite.forms.length > 0 : rewrite.forms.some(canJoin);
  return fits && !rewrite.copies?.length && !holdsCredential(rewrite);
}

async function land(
  workspace: Workspace,
  transaction: Transaction,
  proposals: readonly LineEdit[],
  draft: JointDraft,
): Promise<Answer[]> {
  const acknowledging = new Map<Identity, Claim>(draft.winners);
  for (const { identity, acknowledges } of proposals) {
    if (acknowledges) acknowledging.set(identity, acknowledges);
  }
  try {
    await landEdit(workspace, transaction, draft, acknowledging);
  } catch (error) {
    return proposals.map((proposal) => failed(proposal, error));
  }
  return proposals.map((proposal, at) => ({
    proposal,
    status: 'pulled',
    files: draft.filesOf[at],
  }));
}

/** Where a proof fails, or there is something to say of one line, each half is tried. */
export async function acceptLines(
  workspace: Workspace,
  transaction: Transaction,
  proposals: readonly LineEdit[],
  signal: AbortSignal,
): Promise<Answer[]> {
  const answers: Answer[] = [];
  // After a miss the next try is short, and grows with each that holds.
  let most = proposals.length;
  for (let first = proposals[0]; first; first = proposals[answers.length]) {
    // A signal is heard only between turns of the event loop.
    await setImmediate();
    if (signal.aborted) {
      answers.push({ proposal: first, status: 'passed' });
      continue;
    }
    const next = proposals.slice(answers.length, answers.length + most);
    const edits = next.map(
      ({ identity, rewrite, item }) =>
        [parseIdentity(identity).kind, rewrite, { declared: item ? [item] : [] }] as const,
    );
    // Whatever stops them all, each then meets alone, and is answered with it.
    const alone: Together = { count: 1 };
    const { count, draft } =
      next.length > 1 ? await prepareTogether(workspace, edits).catch(() => alone) : alone;
    if (draft && homePathWarnings(workspace.machine, draft.files).length === 0) {
      answers.push(...(await land(workspace, transaction, next.slice(0, count), draft)));
      most *= 2;
    } else if (count > 1) {
      most = Math.ceil(count / 2);
    } else {
      answers.push(await accept(workspace, transaction, first));
      most = Math.max(2, most);
    }
  }
  return answers;
}
