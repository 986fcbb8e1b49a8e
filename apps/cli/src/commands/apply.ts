import { apply, withTemporarySandbox } from '@niwa/sdk/internal/verbs/apply';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import { attended } from '../ui/progress.ts';
import type { Terminal } from '../ui/terminal.ts';
import { reportLines, verificationLines } from '../views/apply.ts';
import { diagnosticLines, errorLines } from '../views/diagnostic.ts';
import { askPerson, privilegedLines } from './apply-review.ts';

export interface ApplyFlags extends GlobalFlags {
  readonly yes?: boolean;
  readonly force?: readonly string[];
  readonly verify?: boolean;
  readonly interactive?: boolean;
  readonly only?: string;
  readonly dirty?: boolean;
  readonly privileged?: boolean;
  readonly keepGoing?: boolean;
  readonly sandbox?: boolean;
}

export function run(flags: ApplyFlags, terminal: Terminal): Promise<ExitCode> {
  return flags.sandbox
    ? withTemporarySandbox((sandboxDir) => applyTo({ ...flags, sandboxDir, yes: true }, terminal))
    : applyTo(flags, terminal);
}

async function applyTo(flags: ApplyFlags, terminal: Terminal): Promise<ExitCode> {
  const { yes, dirty, verify, only, privileged, json } = flags;
  const app = await open(flags, terminal);
  const asks = terminal.interactive && !yes;

  const { report, verified, rehearsal, warnings } = await attended(terminal, (hooks) =>
    apply(app, {
      ...hooks,
      yes,
      dirty,
      verify,
      only,
      privileged,
      keepGoing: flags.keepGoing,
      force: flags.force?.length === 0 ? true : flags.force,
      ask: asks ? (review) => askPerson(terminal, review, flags.interactive ?? false) : undefined,
      onPrivileged: (work) => terminal.warn(privilegedLines(terminal, work)),
      onApplied(applied) {
        hooks.onStop();
        const show = { all: !!flags.verbose, applied: !asks };
        if (!json) terminal.print(reportLines(applied, terminal.decorated, show));
        terminal.warn(errorLines(applied.failures));
      },
    }),
  );

  if (json) {
    terminal.json(report);
  } else {
    if (verified) terminal.print(verificationLines(verified, terminal.decorated));
    if (rehearsal) terminal.print(['This was a rehearsal: the real machine is as it was.']);
    else if (report.entry !== null) terminal.print(['To take it back: `niwa undo`.']);
  }
  terminal.warn(diagnosticLines(warnings, 'warning'));
  if (report.interrupted) return EXIT.interrupted;
  return report.ok ? EXIT.ok : EXIT.failed;
}
