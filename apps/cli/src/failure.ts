import { createMachine } from '@niwa/machine';
import { type Diagnostic, type Machine, NiwaError, problemOf, systemCode } from '@niwa/model';
import type { GlobalFlags } from './flags.ts';
import type { Terminal } from './ui/terminal.ts';
import { diagnosticJson, diagnosticLines } from './views/diagnostic.ts';

function diagnosticsOf(error: unknown): readonly Diagnostic[] {
  if (error instanceof NiwaError) return error.diagnostics;
  if (systemCode(error)) return [problemOf(error)];
  return [
    {
      message: `niwa ran into a bug of its own: ${problemOf(error).message}`,
      remedy: 'Run it again with --debug, and report what that prints.',
    },
  ];
}

/** Source lines come from the config repo, but the failure may be that there is no finding it. */
function machineFor({ config }: GlobalFlags): Machine | undefined {
  try {
    return createMachine({ config });
  } catch {
    return undefined;
  }
}

export function reportFailure(terminal: Terminal, flags: GlobalFlags, error: unknown): void {
  const diagnostics = diagnosticsOf(error);
  terminal.warn(diagnosticLines(diagnostics, 'error', machineFor(flags)));
  if (flags.debug && error instanceof Error) terminal.warn(`${error.stack}`.split('\n'));
  if (!flags.json) return;
  const code = error instanceof NiwaError ? error.code : 'machine';
  const message = diagnostics[0]?.message;
  terminal.json({ error: { code, diagnostics: diagnostics.map(diagnosticJson), message } });
}
