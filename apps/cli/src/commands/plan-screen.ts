import type { Machine } from '@niwa/model';
import { plan } from '@niwa/sdk/internal/verbs/plan';
import { EXIT, type ExitCode } from '../flags.ts';
import { open } from '../open.ts';
import type { Terminal } from '../ui/terminal.ts';
import type { Line } from '../ui/text.ts';
import { diagnosticLines } from '../views/diagnostic.ts';
import { planLines } from '../views/plan.ts';
import type { PlanFlags } from './plan.ts';

/** All that `plan` has to say, as data that can be kept. */
export interface PlanScreen {
  /** What the config printed as it ran, and then the warnings. */
  readonly remarks: readonly Line[];
  readonly lines: readonly Line[];
  readonly json?: object;
  readonly code: ExitCode;
}

/** The remarks are shown as they come, so that a config that fails has had its say. */
export async function planScreen(
  flags: PlanFlags,
  terminal: Terminal,
  machine?: Machine,
): Promise<PlanScreen> {
  const remarks: (readonly Line[])[] = [];
  const remark = (lines: readonly Line[]): void => {
    remarks.push(lines);
    terminal.warn(lines);
  };
  const app = await open(flags, terminal, {
    machine,
    print: (text) => remark(text.split('\n')),
    onWarnings: (warnings) => remark(diagnosticLines(warnings, 'warning')),
  });
  const planned = await plan(app);
  const show = { diff: flags.diff, all: !!flags.verbose };
  return {
    remarks: remarks.flat(),
    lines: flags.json ? [] : await planLines(planned, terminal.decorated, show),
    json: flags.json ? planned.report : undefined,
    code: planned.settled ? EXIT.ok : EXIT.pending,
  };
}
