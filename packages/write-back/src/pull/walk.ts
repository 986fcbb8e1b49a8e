import type { Draft } from '@niwa/config-edit';
import { everything, type Proposal, type Transaction } from '@niwa/reconcile/engine';
import type { Workspace } from '../workspace.ts';
import type { Answering } from './answering.ts';
import { type Answer, accept, decline, draftFor, lineOf, remove } from './answers.ts';
import { inEditor } from './editor.ts';
import { homePathWarnings } from './home-path.ts';

/** `take` and `keep` choose between the machine's side and the config's. */
export type Choice =
  'accept' | 'merge' | 'take' | 'remove' | 'edit' | 'hunks' | 'keep' | 'never' | 'skip';

/** One run of changed lines, without their ends, and with credentials masked. */
export interface ShownHunk {
  readonly number: number;
  readonly of: number;
  /** Where it starts in the config's text. */
  readonly line: number;
  readonly above: readonly string[];
  readonly removed: readonly string[];
  readonly added: readonly string[];
  readonly below: readonly string[];
  readonly warning?: string;
}

/** Stands for the person who is asked. */
export interface Interviewer {
  introduce(proposal: Proposal): void;
  /** What accepting would write, or the answer that holds the proposal back. */
  preview(draft: Draft | Answer): void;
  warn(warning: string): void;
  /** Nothing ends the walk, here and in `takesHunk`. */
  choose(choices: readonly Choice[], signal: AbortSignal): Promise<Choice | undefined>;
  takesHunk(hunk: ShownHunk, signal: AbortSignal): Promise<boolean | undefined>;
  /** Why the person's own line, or their choice of hunks, was not written. They choose again. */
  refuse(reason: string): void;
  finish(answered: number): void;
}

function choicesFor({ pull, item, actual, merged, rewrite }: Proposal, isHeld: boolean): Choice[] {
  if (pull === 'offer') return ['remove'];
  if (pull === 'ask' && item && actual) return isHeld ? ['keep'] : ['take', 'keep'];
  if (isHeld) return [];
  const yes = merged ? 'merge' : 'accept';
  // Only a new line can be edited.
  return item || !rewrite?.forms.length ? [yes] : [yes, 'edit'];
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

  const files = draft && 'winners' in draft ? draft.files : [];
  for (const warning of homePathWarnings(workspace.machine, files)) interviewer.warn(warning);

  // Even when the whole is held back, as for a credential, some of its hunks may not be.
  const change = proposal.textChange?.();
  const picker = change && (await import('./hunks.ts'));
  const divided = change && picker?.divide(change);
  const choices: Choice[] = [
    ...choicesFor(proposal, stuck !== undefined),
    ...(divided ? (['hunks'] as const) : []),
    'never',
    'skip',
  ];
  for (;;) {
    const choice = await interviewer.choose(choices, signal);
    if (choice === undefined) return undefined;
    if (choice === 'skip') return stuck ?? { proposal, status: 'passed' };
    if (choice === 'never') return decline(transaction, proposal);
    if (choice === 'hunks' && picker && divided) {
      const picked = await picker.pickHunks(workspace, proposal, divided, interviewer, signal);
      if (!picked) return undefined;
      if (picked.taken === 0) return { proposal, status: 'passed' };
      const left = divided.hunks.length - picked.taken;
      const answer = await accept(workspace, transaction, picked.proposal, { inPart: left > 0 });
      const rest = `${proposal.identity} still differs, in ${left} of its ${divided.hunks.length} hunks.`;
      if (answer.status === 'pulled' && left > 0)
        return { ...answer, notes: [...(answer.notes ?? []), rest] };
      if (answer.status !== 'held') return answer;
      interviewer.refuse(`${answer.problem?.message}`);
      continue;
    }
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
    const answer = await accept(workspace, transaction, proposal, { text });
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
