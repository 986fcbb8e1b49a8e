import type { Draft } from '@niwa/config-edit';
import { NiwaError } from '@niwa/model';
import { everything, type Proposal, type Transaction } from '@niwa/reconcile/engine';
import { type Placing, placed } from '../destination.ts';
import type { Workspace } from '../workspace.ts';
import type { Answering } from './answering.ts';
import { type Answer, accept, decline, draftFor, lineOf, remove } from './answers.ts';
import { inEditor } from './editor.ts';
import { homePathWarnings } from './home-path.ts';
import { forDestination } from './override.ts';

/** `take` and `keep` choose between the machine's side and the config's. */
export type Choice =
  | 'accept'
  | 'merge'
  | 'take'
  | 'remove'
  | 'edit'
  | 'hunks'
  | 'keep'
  | 'delete'
  | 'module'
  | 'host'
  | 'never'
  | 'skip';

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
  preview(draft: Pick<Draft, 'files'> | Answer): void;
  warn(warning: string): void;
  /** Nothing ends the walk, here and in `takesHunk`. */
  choose(choices: readonly Choice[], signal: AbortSignal): Promise<Choice | undefined>;
  takesHunk(hunk: ShownHunk, signal: AbortSignal): Promise<boolean | undefined>;
  /** Nothing, when they give no name. */
  askModule(signal: AbortSignal): Promise<string | undefined>;
  /** Why the person's own line, or their choice of hunks, was not written. They choose again. */
  refuse(reason: string): void;
  finish(answered: number): void;
}

function choicesFor(
  { pull, item, actual, merged, rewrite, goneWith }: Proposal,
  isHeld: boolean,
): Choice[] {
  if (pull === 'offer') return ['remove'];
  if (goneWith) return isHeld ? [] : ['delete'];
  if (pull === 'ask' && item && actual) return isHeld ? ['keep'] : ['take', 'keep'];
  if (isHeld) return [];
  const yes = merged ? 'merge' : 'accept';
  // Only a new line can be edited.
  return item || !rewrite?.forms.length ? [yes] : [yes, 'edit'];
}

/** Where else it could go. A line that is there already can only be overridden. */
function placesFor({ destination }: Workspace, { item, rewrite }: Proposal): Choice[] {
  if (destination || !rewrite || item?.winner.unit?.host) return [];
  return !item && rewrite.forms.length > 0 ? ['module', 'host'] : ['host'];
}

/** Accepts a proposal into the file that the person chooses, or gives the reason why not. */
async function acceptElsewhere(
  workspace: Workspace,
  transaction: Transaction,
  proposal: Proposal,
  placing: Placing,
): Promise<Answer | string> {
  try {
    const answer = await accept(await placed(workspace, placing), transaction, proposal);
    return answer.status === 'held' ? `${answer.problem?.message}` : answer;
  } catch (error) {
    if (error instanceof NiwaError && error.code === 'usage') return error.message;
    throw error;
  }
}

/** Nothing comes back when the input has ended. */
async function askAbout(
  workspace: Workspace,
  transaction: Transaction,
  proposal: Proposal,
  interviewer: Interviewer,
  signal: AbortSignal,
): Promise<Answer | undefined> {
  // Its line went with that of an earlier answer.
  if (proposal.goneWith && transaction.hasMade(proposal.identity))
    return accept(workspace, transaction, proposal);
  interviewer.introduce(proposal);
  const meant = await forDestination(workspace, proposal);
  const draft = proposal.pull === 'offer' ? undefined : await draftFor(workspace, meant);
  const stuck = draft && 'status' in draft ? draft : undefined;
  if (draft) interviewer.preview(draft);

  const files = draft && 'winners' in draft ? draft.files : [];
  for (const warning of homePathWarnings(workspace.machine, files)) interviewer.warn(warning);

  // Even when the whole is held back, as for a credential, some of its hunks may not be.
  const change = meant.textChange?.();
  const picker = change && (await import('./hunks.ts'));
  const divided = change && picker?.divide(change);
  const choices: Choice[] = [
    ...choicesFor(proposal, stuck !== undefined),
    ...(divided ? (['hunks'] as const) : []),
    ...placesFor(workspace, proposal),
    'never',
    'skip',
  ];
  for (;;) {
    const choice = await interviewer.choose(choices, signal);
    if (choice === undefined) return undefined;
    if (choice === 'skip') return stuck ?? { proposal, status: 'passed' };
    if (choice === 'never') return decline(transaction, proposal);
    if (choice === 'module' || choice === 'host') {
      const to = choice === 'module' ? await interviewer.askModule(signal) : undefined;
      if (choice === 'module' && to === undefined) continue;
      const answer = await acceptElsewhere(workspace, transaction, proposal, {
        to,
        host: choice === 'host',
      });
      if (typeof answer !== 'string') return answer;
      interviewer.refuse(answer);
      continue;
    }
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

    const line = choice === 'edit' ? lineOf(workspace, proposal) : undefined;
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
