import { explain } from '@niwa/sdk/internal/verbs/explain';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import type { Terminal } from '../ui/terminal.ts';
import { explanationLines } from '../views/explain.ts';

export interface ExplainFlags extends GlobalFlags {
  readonly target: string;
}

export async function run(flags: ExplainFlags, terminal: Terminal): Promise<ExitCode> {
  const explained = await explain(await open(flags, terminal), flags.target);
  if (flags.json) terminal.json(explained.report);
  else terminal.print(explanationLines(explained, terminal.decorated));
  return EXIT.ok;
}
