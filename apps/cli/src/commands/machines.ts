import { machines as stamped } from '@niwa/sdk/internal/verbs/machines';
import { count } from '@niwa/sdk/internal/words';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import type { Terminal } from '../ui/terminal.ts';
import { ago, columns } from '../ui/text.ts';

export async function run(flags: GlobalFlags, terminal: Terminal): Promise<ExitCode> {
  const machines = await stamped(await open(flags, terminal));
  if (flags.json) {
    terminal.json({ machines });
    return EXIT.ok;
  }
  const rows = machines.map(
    ({ current, name, applied, resources, config, dirty, behind, niwa, tags = [] }) => [
      `${current ? '*' : ' '} ${name}`,
      ago(applied, new Date()),
      count(resources, 'resource'),
      [
        config ?? 'no commit',
        dirty && 'with uncommitted changes',
        behind && `${count(behind, 'commit')} behind`,
      ]
        .filter(Boolean)
        .join(', '),
      `niwa ${niwa}`,
      tags.join(' '),
    ],
  );
  terminal.print(rows.length > 0 ? columns(rows) : ['No machine has applied this config yet.']);
  return EXIT.ok;
}
