import { doctor } from '@niwa/sdk/internal/verbs/doctor';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import { type Row, rowLines } from '../ui/rows.ts';
import type { Terminal } from '../ui/terminal.ts';

export interface DoctorFlags extends GlobalFlags {
  readonly deep?: boolean;
}

export async function run(flags: DoctorFlags, terminal: Terminal): Promise<ExitCode> {
  const { checks, ok } = await doctor(await open(flags, terminal), flags.deep ?? false);
  const rows = checks.flatMap(({ name, status, detail, problems }): Row[] =>
    problems.length > 0
      ? problems.map(({ message, remedy }) => ({
          badge: status,
          identity: name,
          detail: message,
          notes: remedy ? [remedy] : [],
        }))
      : [{ badge: status, identity: name, detail }],
  );
  if (flags.json) terminal.json({ checks, ok });
  else terminal.print(rowLines(rows, terminal.decorated));
  return ok ? EXIT.ok : EXIT.failed;
}
