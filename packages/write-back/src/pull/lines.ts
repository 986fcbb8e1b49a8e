// Changed values and new entries are proved together, so that a pull of many is not many runs of the config.
import { setImmediate } from 'node:timers/promises';
import { canJoin, type JointDraft, type Together } from '@niwa/config-edit';
import { formatIdentity, parseIdentity } from '@niwa/identity';
import type { Claim, Identity, Rewrite } from '@niwa/model';
import type { Proposal, Transaction } from '@niwa/reconcile/engine';
import { holdsCredential } from '../credentials.ts';
import { landEdit, prepareTogether } from '../edits.ts';
import type { Workspace } from '../workspace.ts';
import { type Answer, accept, failed } from './answers.ts';
import { homePathWarnings } from './home-path.ts';

export type LineEdit = Proposal & { readonly rewrite: Rewrite };

/** Whether accepting it needs no decision, and only changes a line or adds to one. */
export function isLineEdit(workspace: Workspace, proposal: Proposal): proposal is LineEdit {
  const { pull, rewrite, item, merged, goneWith } = proposal;
  if (pull !== 'propose' || !rewrite || merged || goneWith || workspace.destination?.isHost)
    return false;
  const fits = item ? rewrite.forms.length > 0 : rewrite.forms.some(canJoin);
  return fits && !rewrite.copies?.length && !holdsCredential(workspace, rewrite);
}

function acknowledgedBy(
  { identity, rewrite, acknowledges }: LineEdit,
  { winners }: JointDraft,
): [Identity, Claim][] {
  if (acknowledges) return [[identity, acknowledges]];
  return [...rewrite.declares.keys()].flatMap((key) => {
    const declared = formatIdentity(parseIdentity(identity).kind, key);
    const winner = winners.get(declared);
    return winner ? [[declared, winner]] : [];
  });
}

/** A file at a time, so that one which cannot be written fails only its own proposals. */
async function land(
  workspace: Workspace,
  transaction: Transaction,
  proposals: readonly LineEdit[],
  draft: JointDraft,
): Promise<Answer[]> {
  const answers = new Map<Proposal, Answer>();
  for (const file of draft.files) {
    const own = proposals.filter((_, at) => draft.fileOf[at] === file.to);
    const acknowledging = new Map(own.flatMap((proposal) => acknowledgedBy(proposal, draft)));
    try {
      await landEdit(workspace, transaction, { files: [file] }, acknowledging);
      for (const proposal of own)
        answers.set(proposal, { proposal, status: 'pulled', files: [file.to] });
    } catch (error) {
      for (const proposal of own) answers.set(proposal, failed(proposal, error));
    }
  }
  return proposals.flatMap((proposal) => answers.get(proposal) ?? []);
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
