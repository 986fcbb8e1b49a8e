import { formatScripts } from '@niwa/sdk/internal/verbs/fmt';
import { count } from '@niwa/sdk/internal/words';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import type { Terminal } from '../ui/terminal.ts';

export async function run(flags: GlobalFlags, terminal: Terminal): Promise<ExitCode> {
  const { formatted, scripts } = await formatScripts(await open(flags, terminal));
  if (flags.json) terminal.json({ formatted, ok: true });
  else
    terminal.print([...formatted, `Formatted ${formatted.length} of ${count(scripts, 'file')}.`]);
  return EXIT.ok;
}
