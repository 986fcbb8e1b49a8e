import { failureOf, quoteFailure, stackOf } from '@niwa/sdk/internal/diagnostics';
import type { GlobalFlags } from './flags.ts';
import type { Terminal } from './ui/terminal.ts';
import { diagnosticLines } from './views/diagnostic.ts';

export function reportFailure(terminal: Terminal, flags: GlobalFlags, error: unknown): void {
  terminal.warn(diagnosticLines(quoteFailure({ config: flags.config }, error), 'error'));
  if (flags.debug && error instanceof Error) terminal.warn(stackOf(error));
  if (flags.json) terminal.json({ error: failureOf(error) });
}
