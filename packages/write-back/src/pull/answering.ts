import { setImmediate } from 'node:timers/promises';
import type { Proposal, Transacted, Transaction } from '@niwa/reconcile/engine';
import { openRepo } from '../repo.ts';
import type { RunHooks, Workspace } from '../workspace.ts';
import { type Answer, acceptIfSure } from './answers.ts';
import { acceptLines, isLineEdit, type LineEdit } from './lines.ts';

export type Answering = (transaction: Transaction, signal: AbortSignal) => Promise<Answer[]>;

export type Answerer = (transaction: Transaction, proposal: Proposal) => Answer | Promise<Answer>;

/**
 * Answers in order, without asking: as `given`, or else by accepting whatever needs no decision.
 * Neighbours that only edit lines are proved together.
 */
export function acceptingAll(
  workspace: Workspace,
  proposals: readonly Proposal[],
  given: ReadonlyMap<Proposal, Answerer> = new Map(),
): Answering {
  return async (transaction, signal) => {
    const answer = async (proposal: Proposal): Promise<Answer> => {
      // A signal is heard only between turns of the event loop.
      await setImmediate();
      if (signal.aborted) return { proposal, status: 'passed' };
      return (
        given.get(proposal)?.(transaction, proposal) ??
        acceptIfSure(workspace, transaction, proposal)
      );
    };
    const answers: Answer[][] = [];
    const lines: LineEdit[] = [];
    const acceptWaiting = (): Promise<Answer[]> =>
      acceptLines(workspace, transaction, lines.splice(0), signal);
    for (const proposal of proposals) {
      if (!given.has(proposal) && isLineEdit(workspace, proposal)) lines.push(proposal);
      else answers.push(await acceptWaiting(), [await answer(proposal)]);
    }
    return [...answers.flat(), ...(await acceptWaiting())];
  };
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
