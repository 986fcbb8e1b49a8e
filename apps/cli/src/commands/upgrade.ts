import { upgrade } from '@niwa/sdk/internal/verbs/upgrade';
import { count } from '@niwa/sdk/internal/words';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import { attended } from '../ui/progress.ts';
import { confirm } from '../ui/prompts.ts';
import type { Terminal } from '../ui/terminal.ts';
import { errorLines } from '../views/diagnostic.ts';
import { itemLines, reportLines } from '../views/upgrade.ts';

export interface UpgradeFlags extends GlobalFlags {
  readonly names?: readonly string[];
  readonly dryRun?: boolean;
  readonly yes?: boolean;
}

export async function run(flags: UpgradeFlags, terminal: Terminal): Promise<ExitCode> {
  const { names, dryRun, yes } = flags;
  const app = await open(flags, terminal);
  const show = { decorated: terminal.decorated, all: !!flags.verbose || !!names?.length };
  let previewed = false;

  const { report, failures } = await attended(terminal, (hooks) =>
    upgrade(app, {
      ...hooks,
      names,
      dryRun,
      yes,
      onPreview(items) {
        previewed = true;
        if (!(flags.json && yes)) terminal.warn([...itemLines(items, show), '']);
      },
      confirm: terminal.interactive
        ? (packages) => confirm(terminal, `Upgrade ${count(packages, 'package')}?`)
        : undefined,
    }),
  );

  if (flags.json) terminal.json(report);
  else terminal.print(reportLines(report, { ...show, previewed }));
  terminal.warn(errorLines(failures));
  if (report.interrupted) return EXIT.interrupted;
  return report.ok ? EXIT.ok : EXIT.failed;
}
