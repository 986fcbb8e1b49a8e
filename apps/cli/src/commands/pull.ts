import { usageError } from '@niwa/sdk/internal/diagnostics';
import { pull } from '@niwa/sdk/internal/verbs/pull';
import { count } from '@niwa/sdk/internal/words';
import type { Placing } from '@niwa/write-back';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { Interruption } from '../interruption.ts';
import { open } from '../open.ts';
import type { Terminal } from '../ui/terminal.ts';
import { errorLines } from '../views/diagnostic.ts';
import { proposalLines } from '../views/pull.ts';
import { personAt, reportAnswers } from './pull-walk.ts';

export interface PullFlags extends GlobalFlags, Placing {
  readonly targets?: readonly string[];
  readonly all?: boolean;
  readonly remove?: readonly string[];
  readonly never?: readonly string[];
}

export async function run(flags: PullFlags, terminal: Terminal): Promise<ExitCode> {
  const { targets, all, remove, never, json } = flags;
  const interruption = new Interruption();
  const pulled = await pull(await open(flags, terminal), {
    targets,
    all,
    remove,
    never,
    to: flags.to,
    host: flags.host,
    list: json,
    person: personAt(terminal),
    signal: interruption.signal,
    onStart: () => interruption.arm(),
    onDeclined(amount) {
      if (!json)
        terminal.print([
          `${count(amount, 'proposal')} answered "never" can still be taken by name.`,
        ]);
    },
  });
  if ('answers' in pulled) return reportAnswers(flags, terminal, pulled, interruption.signal);
  terminal.warn(errorLines(pulled.failures));
  if (json) {
    terminal.json(pulled.report);
    return pulled.failures.length > 0 ? EXIT.failed : EXIT.ok;
  }
  terminal.print(proposalLines(pulled.proposals, terminal.decorated));
  throw usageError(
    'pull has proposals, and no terminal to ask on; nothing was changed',
    'Run `niwa pull --all`, or answer by name: `niwa pull <identity>`, --remove or --never.',
  );
}
