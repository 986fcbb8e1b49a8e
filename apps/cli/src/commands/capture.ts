import { capture } from '@niwa/sdk/internal/verbs/capture';
import type { Placing } from '@niwa/write-back';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { Interruption } from '../interruption.ts';
import { open } from '../open.ts';
import type { Terminal } from '../ui/terminal.ts';
import { errorLines } from '../views/diagnostic.ts';
import { proposalLines } from '../views/pull.ts';
import { personAt, reportAnswers } from './pull-walk.ts';

export interface CaptureFlags extends GlobalFlags, Placing {
  readonly all?: boolean;
  readonly domain?: readonly string[];
  readonly '--'?: readonly (string | number)[];
}

export async function run(flags: CaptureFlags, terminal: Terminal): Promise<ExitCode> {
  const interruption = new Interruption();
  const captured = await capture(await open(flags, terminal), {
    scopes: flags.domain ?? [],
    command: (flags['--'] ?? []).map(String),
    // With --json, stdout is the report's alone.
    foreground: !flags.json,
    wait: () => terminal.ask('Change what you like now, then press Enter.'),
    onFailure: (failure) => terminal.warn([`${failure}. What it changed follows.`]),
    all: flags.all,
    to: flags.to,
    host: flags.host,
    person: flags.json ? undefined : personAt(terminal),
    signal: interruption.signal,
    onStart: () => interruption.arm(),
  });
  if ('answers' in captured) return reportAnswers(flags, terminal, captured, interruption.signal);
  if (flags.json) terminal.json(captured.report);
  else if (captured.proposals.length > 0)
    terminal.print(proposalLines(captured.proposals, terminal.decorated));
  else if (captured.failures.length === 0)
    terminal.print([
      'No setting changed. For an app from the App Store, name its domain with --domain.',
    ]);
  terminal.warn(errorLines(captured.failures));
  return captured.failures.length > 0 ? EXIT.failed : EXIT.ok;
}
