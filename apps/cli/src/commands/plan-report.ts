import { isSettled, type Machine } from '@niwa/model';
import { plan } from '@niwa/reconcile/engine';
import { createApp } from '../app.ts';
import { EXIT, type ExitCode } from '../flags.ts';
import type { Terminal } from '../ui/terminal.ts';
import type { Line } from '../ui/text.ts';
import { diagnosticLines } from '../views/diagnostic.ts';
import { planJson, planLines } from '../views/plan.ts';
import type { PlanFlags } from './plan.ts';

/** All that `plan` has to say, as data that can be kept. */
export interface PlanReport {
  /** What the config printed as it ran. */
  readonly printed: readonly Line[];
  readonly warnings: readonly Line[];
  readonly lines: readonly Line[];
  readonly json?: object;
  readonly code: ExitCode;
}

export async function planReport(
  flags: PlanFlags,
  terminal: Terminal,
  machine?: Machine,
): Promise<PlanReport> {
  const app = createApp(flags, terminal, { machine });
  const planned = await plan(app, app.script.config);
  return {
    printed: app.printed,
    warnings: diagnosticLines(app.script.warnings(), 'warning', app.machine),
    lines: flags.json ? [] : planLines(app, planned, { diff: flags.diff, all: !!flags.verbose }),
    json: flags.json ? planJson(app, planned) : undefined,
    code: planned.items.every(({ state }) => isSettled(state)) ? EXIT.ok : EXIT.pending,
  };
}
