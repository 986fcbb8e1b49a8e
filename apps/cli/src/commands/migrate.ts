import { migrate } from '@niwa/sdk/internal/verbs/migrate';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import type { Terminal } from '../ui/terminal.ts';
import { columns } from '../ui/text.ts';

export async function run(flags: GlobalFlags, terminal: Terminal): Promise<ExitCode> {
  const rows = await migrate(await open(flags, terminal));
  if (flags.json) terminal.json({ changes: rows, ok: true });
  else
    terminal.print(
      rows.length > 0
        ? columns(rows.map(({ location, from, to }) => [location, `${from} → ${to}`]))
        : ['Nothing needs migrating.'],
    );
  return EXIT.ok;
}
