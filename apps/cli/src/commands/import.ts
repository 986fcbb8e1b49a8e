import { type ImportRequest, importFrom } from '@niwa/sdk/internal/verbs/import';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import type { Terminal } from '../ui/terminal.ts';
import { importLines } from '../views/import.ts';

export interface ImportFlags extends GlobalFlags, Pick<ImportRequest, 'paths' | 'from'> {
  readonly dryRun?: boolean;
}

export async function run(flags: ImportFlags, terminal: Terminal): Promise<ExitCode> {
  const { paths, from, dryRun = false, verbose = 0 } = flags;
  const imported = await importFrom(await open(flags, terminal), { paths, from, dryRun });
  if (flags.json) terminal.json(imported.report);
  else terminal.print(importLines(imported, terminal, { dryRun, isFull: verbose > 0 }));
  return imported.ok ? EXIT.ok : EXIT.failed;
}
