import type { Machine } from '@niwa/model';
import type { CheckOptions } from '@niwa/sdk';
import { checkConfig } from '@niwa/sdk/internal/verbs/check';
import { watchOnce } from '@niwa/sdk/internal/verbs/watch';
import { isWatcher, recorded } from '@niwa/sdk/internal/watcher-rest';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import type { Terminal } from '../ui/terminal.ts';
import { checkLines } from '../views/check.ts';
import { errorLines } from '../views/diagnostic.ts';

export interface CheckFlags extends GlobalFlags, CheckOptions {
  readonly notify?: boolean;
}

async function runOn(flags: CheckFlags, terminal: Terminal, machine?: Machine): Promise<ExitCode> {
  const app = await open(flags, terminal, { machine, compileAll: true, unattended: flags.notify });
  const check = async (): Promise<ExitCode> => {
    const { report, failures } = await checkConfig(app, flags);
    if (flags.json) terminal.json(report);
    else terminal.print(checkLines(report, terminal.decorated));
    terminal.warn(errorLines(failures));
    return report.ok ? EXIT.ok : EXIT.failed;
  };
  return flags.notify ? watchOnce(app, check, (news) => terminal.warn(news)) : check();
}

export function run(flags: CheckFlags, terminal: Terminal): Promise<ExitCode> {
  return flags.notify && !flags.sandboxDir && isWatcher()
    ? recorded(flags.config, (machine) => runOn(flags, terminal, machine))
    : runOn(flags, terminal);
}
