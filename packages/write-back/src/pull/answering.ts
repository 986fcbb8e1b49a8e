import { setImmediate } from 'node:timers/promises';
import type { Proposal, Transacted, Transaction } from '@niwa/reconcile/engine';
import { openRepo } from '../repo.ts';
import type { RunHooks, Workspace } from '../workspace.ts';
import { type Answer, acceptIfSure } from './answers.ts';

export type Answering = (transaction: Transaction, signal: AbortSignal) => Promise<Answer[]>;

/** Answers each proposal by one rule, without asking. */
export function inOrder(
  proposals: readonly Proposal[],
  answer: (transaction: Transaction, proposal: Proposal) => Answer | Promise<Answer>,
): Answering {
  return async (transaction, signal) => {
    const answers: Answer[] = [];
    for (const proposal of proposals) {
      // A signal is heard only between turns of the event loop.
      await setImmediate();
      answers.push(
        signal.aborted ? { proposal, status: 'passed' } : await answer(transaction, proposal),
      );
    }
    return answers;
  };
}

/** Accepts whatever needs no decision. */
export function acceptingAll(workspace: Workspace, proposals: readonly Proposal[]): Answering {
  return inOrder(proposals, (transaction, proposal) =>
    acceptIfSure(workspace, transaction, proposal),
  );
}

/** Gets proposals answered under the apply lock, as one entry under `verb`. */
export async function answerProposals(
  workspace: Workspace,
  verb: string,
  answering: Answering,
  hooks: RunHooks,
): Promise<Transacted<Answer[]>> {
  const { signal = new AbortController().signal } = hooks;
  const repo = await openRepo(workspace);
  return repo.transact(verb, hooks, (transaction) => answering(transaction, signal));
}
