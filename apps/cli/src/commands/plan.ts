import { isSettled } from '@niwa/model';
import { plan } from '@niwa/reconcile';
import { createApp } from '../app.ts';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import type { Terminal } from '../ui/terminal.ts';
import { diagnosticLines } from '../views/diagnostic.ts';
import { planJson, planLines } from '../views/plan.ts';

export interface PlanFlags extends GlobalFlags {
  readonly diff?: boolean;
}

export async function run(flags: PlanFlags, terminal: Terminal): Promise<ExitCode> {
  const app = createApp(flags, terminal);
  const planned = await plan(app, app.script.config);
  terminal.warn(diagnosticLines(app.script.warnings(), 'warning', app.machine));
  if (flags.json) terminal.json(planJson(app, planned));
  else terminal.print(planLines(app, planned, { diff: flags.diff, all: !!flags.verbose }));
  return planned.items.every(({ state }) => isSettled(state)) ? EXIT.ok : EXIT.pending;
}
