import { setImmediate } from 'node:timers/promises';
import { type Proposal, type Transaction, transact } from '@niwa/reconcile/engine';
import type { App } from '../app.ts';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { ConfigRepo } from '../git.ts';
import { Interruption } from '../interruption.ts';
import { diagnosticLines } from '../views/diagnostic.ts';
import { answerLines, answersJson } from '../views/pull.ts';
import type { Answer } from './answers.ts';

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

/** Gets proposals answered under the apply lock, and reports. `named` ones must not be held back. */
export async function sit(
  app: App,
  flags: GlobalFlags & { readonly verb?: string },
  answering: Answering,
  named: readonly Proposal[] = [],
): Promise<ExitCode> {
  const { terminal, machine } = app;
  await new ConfigRepo(machine).refuseMidMerge();
  const interruption = new Interruption();
  const { signal } = interruption;
  const sitting = await transact(
    app,
    app.writer(),
    { signal, verb: flags.verb ?? 'pull' },
    (transaction) => {
      interruption.arm();
      return answering(transaction, signal);
    },
  );

  const failures = sitting.value.flatMap(({ proposal, status, problem }) =>
    problem && (status === 'failed' || (status === 'held' && named.includes(proposal)))
      ? { ...problem, message: `${proposal.identity}: ${problem.message}` }
      : [],
  );
  if (flags.json) terminal.json({ ...answersJson(app, sitting), ok: failures.length === 0 });
  else terminal.print(answerLines(app, sitting));
  terminal.warn(diagnosticLines(failures, 'error', machine));
  if (signal.aborted) return EXIT.interrupted;
  return failures.length > 0 ? EXIT.failed : EXIT.ok;
}
