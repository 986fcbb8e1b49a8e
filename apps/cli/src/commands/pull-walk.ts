import type { Answered, Person } from '@niwa/sdk/internal/proposals';
import type { Choice } from '@niwa/write-back';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { choose } from '../ui/prompts.ts';
import { rowLines } from '../ui/rows.ts';
import type { Terminal } from '../ui/terminal.ts';
import { tone } from '../ui/text.ts';
import { diagnosticLines } from '../views/diagnostic.ts';
import { answerLines, editLines, heldLines, hunkLines, proposalRow } from '../views/pull.ts';

const KEYS: Readonly<Record<Choice, readonly [key: string, label: string]>> = {
  accept: ['a', 'accept'],
  merge: ['a', 'accept the merge'],
  take: ['a', "take the machine's"],
  remove: ['a', 'remove it'],
  delete: ['a', 'delete its line'],
  module: ['t', 'module'],
  host: ['m', 'this machine'],
  edit: ['e', 'edit'],
  hunks: ['h', 'hunk by hunk'],
  keep: ['c', "keep the config's"],
  never: ['n', 'never'],
  skip: ['s', 'skip'],
};

async function chooseAmong(
  terminal: Terminal,
  choices: readonly Choice[],
  signal: AbortSignal,
): Promise<Choice | undefined> {
  const labels: Record<string, string | undefined> = Object.fromEntries(
    choices.map((choice) => KEYS[choice]),
  );
  const yes = choices.find((choice) => choice === 'accept' || choice === 'merge');
  // Where there is no new line to edit, editing is accepting.
  if (yes) labels.e ??= undefined;
  const key = await choose(terminal, '   ', labels, 's', signal);
  return key === undefined ? undefined : (choices.find((choice) => KEYS[choice][0] === key) ?? yes);
}

/** Whoever is at the terminal, if anyone is. */
export function personAt(terminal: Terminal): Person | undefined {
  if (!terminal.interactive) return undefined;
  return {
    introduce: (proposal) =>
      terminal.warn([
        '',
        ...rowLines([{ ...proposalRow(proposal), group: undefined }], terminal.animated),
      ]),
    showEdits: (edits) => terminal.warn(editLines(edits, terminal.animated)),
    showHeld: (answer) => terminal.warn(heldLines(answer)),
    warn: (warning) => terminal.warn([['    ', tone('caution', warning)]]),
    async takesHunk(hunk, signal) {
      terminal.warn(hunkLines(hunk));
      const key = await choose(terminal, '   ', { y: 'take it', l: 'leave it' }, 'l', signal);
      return key === undefined ? undefined : key === 'y';
    },
    askModule: async (signal) => (await terminal.ask('    Which module?', signal)) || undefined,
    choose: (choices, signal) => chooseAmong(terminal, choices, signal),
    refuse: (reason) => terminal.warn([['    ', tone('bad', `Not written: ${reason}`)]]),
    finish: (answered) => terminal.warn(answered > 0 ? [''] : []),
  };
}

export function reportAnswers(
  flags: GlobalFlags,
  terminal: Terminal,
  answered: Answered,
  signal: AbortSignal,
): ExitCode {
  if (flags.json) terminal.json(answered.report);
  else terminal.print(answerLines(answered, terminal.decorated));
  terminal.warn(diagnosticLines(answered.failures, 'error'));
  if (signal.aborted) return EXIT.interrupted;
  return answered.report.ok ? EXIT.ok : EXIT.failed;
}
