import { doctor, type Finding } from '@niwa/sdk/internal/verbs/doctor';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import { type Badge, type Row, rowLines } from '../ui/rows.ts';
import type { Terminal } from '../ui/terminal.ts';

export interface DoctorFlags extends GlobalFlags {
  readonly deep?: boolean;
}

function rowsOf({ name, status, detail, problems, warnings }: Finding): Row[] {
  const listed = (badge: Badge, found: Finding['problems']): Row[] =>
    found.map(({ message, remedy }) => ({
      badge,
      identity: name,
      detail: message,
      notes: remedy ? [remedy] : [],
    }));
  const rows = [...listed(status, problems), ...listed('warning', warnings)];
  return rows.length > 0 ? rows : [{ badge: status, identity: name, detail }];
}

export async function run(flags: DoctorFlags, terminal: Terminal): Promise<ExitCode> {
  const { checks, ok } = await doctor(await open(flags, terminal), flags.deep ?? false);
  const rows = checks.flatMap(rowsOf);
  if (flags.json) terminal.json({ checks, ok });
  else terminal.print(rowLines(rows, terminal.decorated));
  return ok ? EXIT.ok : EXIT.failed;
}
