import { undo } from '@niwa/reconcile/engine';
import { createApp } from '../app.ts';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { Interruption } from '../interruption.ts';
import { ProgressLine } from '../ui/progress.ts';
import { confirm, needsConsent } from '../ui/prompts.ts';
import type { Terminal } from '../ui/terminal.ts';
import { count } from '../ui/text.ts';
import { diagnosticLines } from '../views/diagnostic.ts';
import { failuresOf, previewLines, reportJson, reportLines } from '../views/undo.ts';

export interface UndoFlags extends GlobalFlags {
  readonly target?: string;
  readonly yes?: boolean;
  readonly force?: boolean;
}

export async function run(flags: UndoFlags, terminal: Terminal): Promise<ExitCode> {
  const app = createApp(flags, terminal);
  const progress = new ProgressLine(terminal);
  const interruption = new Interruption();
  const asks = terminal.interactive && !flags.yes;

  const report = await undo(app, app.writer(), {
    config: app.script.exists() ? app.script.config : undefined,
    target: flags.target,
    force: flags.force,
    signal: interruption.signal,
    onProgress: progress.report,
    async review(steps) {
      if (asks || !(flags.yes || app.machine.sandbox)) {
        terminal.warn([...previewLines(app, steps), '']);
        if (!asks) throw needsConsent('undo');
        await confirm(terminal, `Undo ${count(steps.length, 'step')}?`);
      }
      progress.expect(steps.length);
      interruption.arm();
    },
  }).finally(() => progress.stop());

  if (flags.json) terminal.json(reportJson(app, report));
  else terminal.print(reportLines(app, report, { undone: !asks }));
  const failures = diagnosticLines(failuresOf(report), 'error', app.machine);
  terminal.warn(failures.length > 0 ? ['', ...failures] : []);

  if (report.interrupted) return EXIT.interrupted;
  return report.ok ? EXIT.ok : EXIT.failed;
}
