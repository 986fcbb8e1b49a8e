import { needsConsent, usageError } from '@niwa/sdk/internal/diagnostics';
import { type SyncReview, sync } from '@niwa/sdk/internal/verbs/sync';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import { attended } from '../ui/progress.ts';
import { agrees } from '../ui/prompts.ts';
import type { Terminal } from '../ui/terminal.ts';
import { reportLines } from '../views/apply.ts';
import { diagnosticLines } from '../views/diagnostic.ts';
import { question, reviewLines, syncLines } from '../views/sync.ts';
import { askPerson, privilegedLines } from './apply-review.ts';

export interface SyncFlags extends GlobalFlags {
  readonly yes?: boolean;
  readonly keepGoing?: boolean;
}

export async function run(flags: SyncFlags, terminal: Terminal): Promise<ExitCode> {
  const { yes, json } = flags;
  const asks = terminal.interactive && !yes;
  const all = !!flags.verbose;

  const review = async (shown: SyncReview, signal: AbortSignal): Promise<void> => {
    const lines = reviewLines(shown, all);
    if (yes && !json) terminal.print(lines);
    else terminal.warn(lines);
    if (yes) return;
    if (!asks) throw needsConsent('sync');
    if (!(await agrees(terminal, question(shown), signal))) throw usageError('cancelled');
    terminal.warn(['']);
  };

  const report = await attended(terminal, ({ signal, onWait, onStop, ...hooks }) =>
    sync(() => open(flags, terminal), {
      signal,
      attended: terminal.interactive,
      review: (shown) => review(shown, signal),
      onWait: (doing) => (doing ? onWait(doing, terminal.interactive) : onStop()),
      onErrors: (errors) => terminal.warn([...diagnosticLines(errors, 'error'), '']),
      apply: {
        ...hooks,
        yes,
        keepGoing: flags.keepGoing,
        // With nothing under `left`, nothing is offered for overwriting.
        ask: asks
          ? (work) =>
              askPerson(terminal, { ...work, left: [] }, false).catch(() => {
                throw usageError('the apply was cancelled, and the machine is as it was');
              })
          : undefined,
        onPrivileged: (work) => terminal.warn(privilegedLines(terminal, work)),
        onApplied(applied) {
          onStop();
          if (!json)
            terminal.print([
              ...reportLines(applied, terminal.decorated, { all, applied: !asks, verb: 'sync' }),
              '',
            ]);
          if (applied.failures.length > 0)
            terminal.warn([...diagnosticLines(applied.failures, 'error'), '']);
        },
      },
    }),
  );

  if (json) terminal.json(report);
  else terminal.print(syncLines(report, all));
  if (report.interrupted) return EXIT.interrupted;
  return report.ok ? EXIT.ok : EXIT.failed;
}
