import { ensureFolder, readText } from '@niwa/files';
import { NiwaError, problemOf } from '@niwa/model';
import { everything, type Proposal, type Transaction } from '@niwa/reconcile/engine';
import { split } from 'shlex';
import type { App } from '../app.ts';
import { choose } from '../ui/prompts.ts';
import { rowLines } from '../ui/rows.ts';
import { tone } from '../ui/text.ts';
import { draftLines, heldLines, proposalRow } from '../views/pull.ts';
import { type Answer, accept, decline, draftFor, lineOf, remove } from './answers.ts';

/** As long as anyone would sit in an editor. */
const EDITOR_SECONDS = 24 * 60 * 60;

type Key = 'a' | 'e' | 'c' | 'n' | 's';

function editorWords({ machine }: App): string[] {
  try {
    return split(machine.variable('EDITOR') ?? '');
  } catch (error) {
    throw new NiwaError('usage', {
      message: `EDITOR cannot be read as a command: ${problemOf(error).message}`,
      remedy: 'Close its quotes.',
    });
  }
}

/** Nothing, when the editor fails or is told to give up. */
async function inEditor(app: App, line: string): Promise<string | undefined> {
  const { files, paths } = app.machine;
  const writer = app.writer();
  const [program = 'vi', ...args] = editorWords(app);
  const file = `${paths.state}/proposal.luau`;
  ensureFolder(files, writer.files, paths.state, 0o700);
  writer.files.remove(file);
  writer.files.create(file, `${line}\n`, 0o600);
  try {
    const command = { program, args: [...args, file], seconds: EDITOR_SECONDS, foreground: true };
    const { failure } = await writer.run(command);
    if (failure) app.terminal.warn([['    ', tone('bad', `Not written: ${failure}`)]]);
    return failure ? undefined : readText(files, file)?.replaceAll('\r\n', '\n').trim();
  } finally {
    writer.files.remove(file);
  }
}

function choicesFor({ pull, item, actual, merged }: Proposal): Partial<Record<Key, string>> {
  if (pull === 'offer') return { a: 'remove it', n: 'never', s: 'skip' };
  if (pull === 'ask' && item && actual) {
    return { a: "take the machine's", c: "keep the config's", n: 'never', s: 'skip' };
  }
  return {
    a: merged ? 'accept the merge' : 'accept',
    e: item ? undefined : 'edit',
    n: 'never',
    s: 'skip',
  };
}

/** Nothing comes back when the input has ended. */
async function askAbout(
  app: App,
  transaction: Transaction,
  proposal: Proposal,
  signal: AbortSignal,
): Promise<Answer | undefined> {
  const { terminal } = app;
  terminal.warn([
    '',
    ...rowLines([{ ...proposalRow(app, proposal), group: undefined }], terminal.animated),
  ]);
  const draft = proposal.pull === 'offer' ? undefined : await draftFor(app, proposal);
  const stuck = draft && 'status' in draft ? draft : undefined;
  if (draft) terminal.warn('status' in draft ? heldLines(draft) : draftLines(app, draft));

  const { a, e, ...withoutEdit } = choicesFor(proposal);
  for (;;) {
    const key = await choose<Key>(
      terminal,
      '   ',
      stuck ? withoutEdit : choicesFor(proposal),
      's',
      signal,
    );
    if (key === undefined) return undefined;
    if (key === 's') return stuck ?? { proposal, status: 'passed' };
    if (key === 'n') return decline(transaction, proposal);
    if (key === 'c' && proposal.actual) {
      // With the machine's side acknowledged, the config's is ordinary pending work.
      transaction.acknowledge(proposal.identity, proposal.actual);
      return {
        proposal,
        status: 'kept',
        problem: { message: "the next apply puts the config's in place" },
      };
    }
    if (proposal.pull === 'offer') {
      const declared = await app.evaluate(app.machine, everything);
      return declared.some(({ identity }) => identity === proposal.identity)
        ? {
            proposal,
            status: 'kept',
            problem: { message: 'the config has declared it again meanwhile' },
          }
        : (await remove(transaction, [proposal]))[0];
    }

    // Only a new line can be edited; for any other, editing is accepting.
    const line = key === 'e' && !proposal.item ? lineOf(proposal) : undefined;
    const text = line && (await inEditor(app, line));
    if (line && text === undefined) continue;
    const answer = await accept(app, transaction, proposal, text);
    if (line === undefined || answer.status !== 'held') return answer;
    terminal.warn([['    ', tone('bad', `Not written: ${answer.problem?.message}`)]]);
  }
}

/** Asks about each proposal in turn. What is answered stays answered, however the walk ends. */
export async function walk(
  app: App,
  transaction: Transaction,
  proposals: readonly Proposal[],
  signal: AbortSignal,
): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (const proposal of proposals) {
    const answer = signal.aborted ? undefined : await askAbout(app, transaction, proposal, signal);
    if (!answer) break;
    answers.push(answer);
  }
  app.terminal.warn(answers.length > 0 ? [''] : []);
  const unasked = proposals.slice(answers.length);
  return [...answers, ...unasked.map((proposal): Answer => ({ proposal, status: 'passed' }))];
}
