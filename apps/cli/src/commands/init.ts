import { init } from '@niwa/sdk/internal/verbs/init';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import type { Terminal } from '../ui/terminal.ts';

export interface InitFlags extends GlobalFlags {
  readonly url?: string;
}

export async function run(flags: InitFlags, terminal: Terminal): Promise<ExitCode> {
  const request = { url: flags.url, execPath: process.execPath, script: process.argv[1] ?? '' };
  const report = await init(await open(flags, terminal), request);
  const next = report.scanned
    ? 'Next: `niwa add file ~/.zshrc`, and `niwa pull` whenever you have changed something by hand.'
    : 'Next: `niwa plan`.';
  if (flags.json) terminal.json(report);
  else terminal.print([...report.notes, next]);
  return EXIT.ok;
}
