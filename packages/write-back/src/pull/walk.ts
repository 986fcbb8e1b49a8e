import type { Draft } from '@niwa/config-edit';
import { everything, type Proposal, type Transaction } from '@niwa/reconcile/engine';
import type { Workspace } from '../workspace.ts';
import type { Answering } from './answering.ts';
import { type Answer, accept, decline, draftFor, lineOf, remove } from './answers.ts';
import { inEditor } from './editor.ts';

/** `take` and `keep` choose between the machine's side and the config's. */
export type Choice = 'accept' | 'merge' | 'take' | 'remove' | 'edit' | 'keep' | 'never' | 'skip';

/** Stands for the person who is asked. */
export interface Interviewer {
  introduce(proposal: Proposal): void;
  /** What accepting would write, or the answer that holds the proposal back. */
  preview(draft: Draft | Answer): void;
  /** Nothing ends the walk. */
  choose(choices: readonly Choice[], signal: AbortSignal): Promise<Choice | undefined>;
  /** Why the person's own line was not written. They choose again. */
  refuse(reason: string): void;
  finish(answered: number): void;
}

function choicesFor({ pull, item, actual, merged }: Proposal, isHeld: boolean): Choice[] {
  if (pull === 'offer') return ['remove'];
  if (pull === 'ask' && item && actual) return isHeld ? ['keep'] : ['take', 'keep'];
  if (isHeld) return [];
  const yes = merged ? 'merge' : 'accept';
  // Only a new line can be edited.
  return item ? [yes] : [yes, 'edit'];
}

/** Nothing comes back when the input has ended. */
async function askAbout(
  workspace: Workspace,
  transaction: Transaction,
  proposal: Proposal,
  interviewer: Interviewer,
  signal: AbortSignal,
): Promise<Answer | undefined> {
  interviewer.introduce(proposal);
  const draft = proposal.pull === 'offer' ? undefined : await draftFor(workspace, proposal);
  const stuck = draft && 'status' in draft ? draft : undefined;
  if (draft) interviewer.preview(draft);

  const choices: Choice[] = [...choicesFor(proposal, stuck !== undefined), 'never', 'skip'];
  for (;;) {
    const choice = await interviewer.choose(choices, signal);
    if (choice === undefined) return undefined;
    if (choice === 'skip') return stuck ?? { proposal, status: 'passed' };
    if (choice === 'never') return decline(transaction, proposal);
    if (choice === 'keep' && proposal.actual) {
      // With the machine's side acknowledged, the config's is ordinary pending work.
      transaction.acknowledge(proposal.identity, proposal.kept ?? proposal.actual);
      return {
        proposal,
        status: 'kept',
        problem: { message: "the next apply puts the config's in place" },
      };
    }
    if (proposal.pull === 'offer') {
      const declared = await workspace.evaluate(workspace.machine, everything);
      return declared.some(({ identity }) => identity === proposal.identity)
        ? {
            proposal,
            status: 'kept',
            problem: { message: 'the config has declared it again meanwhile' },
          }
        : (await remove(transaction, [proposal]))[0];
    }

    const line = choice === 'edit' ? lineOf(proposal) : undefined;
    const { text, failure } = line ? await inEditor(workspace, line) : {};
    if (failure) interviewer.refuse(failure);
    if (line && text === undefined) continue;
    const answer = await accept(workspace, transaction, proposal, text);
    if (line === undefined || answer.status !== 'held') return answer;
    interviewer.refuse(`${answer.problem?.message}`);
  }
}

/** Asks about each proposal in turn. What is answered stays answered, however the walk ends. */
export function walking(
  workspace: Workspace,
  proposals: readonly Proposal[],
  interviewer: Interviewer,
): Answering {
  return async (transaction, signal) => {
    const answers: Answer[] = [];
    for (const proposal of proposals) {
      const answer = signal.aborted
        ? undefined
        : await askAbout(workspace, transaction, proposal, interviewer, signal);
      if (!answer) break;
      answers.push(answer);
    }
    interviewer.finish(answers.length);
    const unasked = proposals.slice(answers.length);
    return [...answers, ...unasked.map((proposal): Answer => ({ proposal, status: 'passed' }))];
  };
}
