import type { Machine } from '@niwa/model';
import type { ExitCode, GlobalFlags } from '../flags.ts';
import { replayed } from '../replay.ts';
import type { Terminal } from '../ui/terminal.ts';
import type { PlanReport } from './plan-report.ts';

export interface PlanFlags extends GlobalFlags {
  readonly diff?: boolean;
}

export async function run(flags: PlanFlags, terminal: Terminal): Promise<ExitCode> {
  let isReplay = true;
  const work = async (machine?: Machine): Promise<PlanReport> => {
    isReplay = false;
    return (await import('./plan-report.ts')).planReport(flags, terminal, machine);
  };
  // A diff would leave files' contents in the cache, and a rehearsal has no cache.
  const report =
    flags.diff || flags.debug || flags.sandboxDir
      ? await work()
      : await replayed(
          { config: flags.config },
          [flags.json, flags.verbose, terminal.decorated],
          work,
        );

  terminal.warn([...(isReplay ? report.printed : []), ...report.warnings]);
  if (report.json) terminal.json(report.json);
  else terminal.print(report.lines);
  return report.code;
}
