import { apply, type Finished, withTemporarySandbox } from '@niwa/sdk/internal/verbs/apply';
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
  const { report } = await applying(flags, terminal);
  if (flags.json) terminal.json(report);
  return codeOf(report);
}

export function codeOf({ interrupted, ok }: Finished['report']): ExitCode {
  if (interrupted) return EXIT.interrupted;
  return ok ? EXIT.ok : EXIT.failed;
}

/** Shows all of an apply but its JSON. */
export async function applying(flags: ApplyFlags, terminal: Terminal): Promise<Finished> {
  const { yes, dirty, verify, only, privileged, json } = flags;
  const app = await open(flags, terminal);
  const asks = terminal.interactive && !yes;

  const finished = await attended(terminal, (hooks) =>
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

  const { report, verified, rehearsal, warnings } = finished;
  if (!json) {
    if (verified) terminal.print(verificationLines(verified, terminal.decorated));
    if (rehearsal) terminal.print(['This was a rehearsal: the real machine is as it was.']);
    else if (report.entry !== null) terminal.print(['To take it back: `niwa undo`.']);
  }
  terminal.warn(diagnosticLines(warnings, 'warning'));
  return finished;
}
