import { explain } from '@niwa/reconcile/engine';
import { createApp } from '../app.ts';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import type { Terminal } from '../ui/terminal.ts';
import { explanationJson, explanationLines } from '../views/explain.ts';

export interface ExplainFlags extends GlobalFlags {
  readonly target: string;
}

export async function run(flags: ExplainFlags, terminal: Terminal): Promise<ExitCode> {
  const app = createApp(flags, terminal);
  const explanation = await explain(app, app.script.config, flags.target);
  if (flags.json) terminal.json(explanationJson(app, explanation));
  else terminal.print(explanationLines(app, explanation));
  return EXIT.ok;
}
