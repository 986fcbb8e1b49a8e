import { drop } from '@niwa/sdk/internal/verbs/drop';
import { count } from '@niwa/sdk/internal/words';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import { attended } from '../ui/progress.ts';
import { confirm } from '../ui/prompts.ts';
import type { Terminal } from '../ui/terminal.ts';
import { errorLines } from '../views/diagnostic.ts';
import { previewLines, reportLines } from '../views/drop.ts';

export interface RemoveFlags extends GlobalFlags {
  readonly targets: readonly string[];
  readonly yes?: boolean;
}

export async function run(
  flags: RemoveFlags,
  terminal: Terminal,
  verb: 'remove' | 'forget' = 'remove',
): Promise<ExitCode> {
  const { targets, yes } = flags;
  const app = await open(flags, terminal);
  const finished = await attended(terminal, (hooks) =>
    drop(app, {
      ...hooks,
      verb,
      targets,
      yes,
      onPreview: (items, edits) =>
        terminal.warn([...previewLines(items, edits, terminal.decorated), '']),
      confirm: terminal.interactive
        ? (amount) => confirm(terminal, `Remove ${count(amount, 'resource')}?`)
        : undefined,
    }),
  );
  if (flags.json) terminal.json(finished.report);
  else terminal.print(reportLines(finished, terminal.decorated));
  terminal.warn(errorLines(finished.failures));
  return finished.report.ok ? EXIT.ok : EXIT.failed;
}
