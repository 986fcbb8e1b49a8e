import { undo } from '@niwa/sdk/internal/verbs/undo';
import { count } from '@niwa/sdk/internal/words';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import { attended } from '../ui/progress.ts';
import { confirm } from '../ui/prompts.ts';
import type { Terminal } from '../ui/terminal.ts';
import { errorLines } from '../views/diagnostic.ts';
import { previewLines, reportLines } from '../views/undo.ts';

export interface UndoFlags extends GlobalFlags {
  readonly target?: string;
  readonly yes?: boolean;
  readonly force?: boolean;
}

export async function run(flags: UndoFlags, terminal: Terminal): Promise<ExitCode> {
  const { target, force, yes } = flags;
  const app = await open(flags, terminal);
  const asks = terminal.interactive && !yes;

  const undone = await attended(terminal, (hooks) =>
    undo(app, {
      ...hooks,
      target,
      force,
      yes,
      onPreview: (steps) => terminal.warn([...previewLines(steps, terminal.decorated), '']),
      confirm: asks ? (steps) => confirm(terminal, `Undo ${count(steps, 'step')}?`) : undefined,
    }),
  );

  const { report, failures } = undone;
  if (flags.json) terminal.json(report);
  else terminal.print(reportLines(undone, terminal.decorated, { undone: !asks }));
  terminal.warn(errorLines(failures));
  if (report.interrupted) return EXIT.interrupted;
  return report.ok ? EXIT.ok : EXIT.failed;
}
