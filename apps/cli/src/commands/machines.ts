import { machineId, readStamps } from '@niwa/journal';
import { groupBy } from '@niwa/model';
import { createApp } from '../app.ts';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { ConfigRepo } from '../git.ts';
import type { Terminal } from '../ui/terminal.ts';
import { ago, columns, count } from '../ui/text.ts';
import { diagnosticLines } from '../views/diagnostic.ts';

export async function run(flags: GlobalFlags, terminal: Terminal): Promise<ExitCode> {
  const { machine } = createApp(flags, terminal);
  const { stamps, unreadable } = readStamps(machine);
  const [id, repo] = [await machineId(machine), new ConfigRepo(machine)];
  // A machine that was renamed has left a stamp under each name.
  const latest = [...groupBy(stamps, ({ machine_id }) => machine_id).values()].flatMap(
    ([stamp]) => stamp ?? [],
  );
  const machines = await Promise.all(
    latest
      .sort((a, b) => a.name.localeCompare(b.name, 'en'))
      .map(async (stamp) => ({
        ...stamp,
        behind: (await repo.commitsSince(stamp.config)) ?? null,
        current: stamp.machine_id === id,
      })),
  );

  terminal.warn(
    diagnosticLines(
      unreadable.map((file) => ({ message: `${file} is not a stamp, and is left out` })),
      'warning',
      machine,
    ),
  );
  if (flags.json) {
    terminal.json({ machines });
    return EXIT.ok;
  }
  const rows = machines.map(
    ({ current, name, applied, resources, config, dirty, behind, niwa, tags = [] }) => [
      `${current ? '*' : ' '} ${name}`,
      ago(applied, machine.now()),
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
