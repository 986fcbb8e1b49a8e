import { ANALYZER, type CheckReport, checkConfig } from '@niwa/sdk/internal/verbs/check';
import { watchOnce } from '@niwa/sdk/internal/verbs/watch';
import { count } from '@niwa/sdk/internal/words';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import type { Terminal } from '../ui/terminal.ts';
import { type Line, tone } from '../ui/text.ts';
import { upstreamLines } from '../views/upstream.ts';

export interface CheckFlags extends GlobalFlags {
  readonly upstream?: boolean;
  readonly notify?: boolean;
}

function reportLines(
  { resources, unused, typesChecked, upstream }: CheckReport,
  decorated: boolean,
): Line[] {
  const notes = [
    ...unused.map((path) => `${path} is not used on this machine.`),
    ...(typesChecked ? [] : [`Types were not checked: ${ANALYZER} is not on PATH.`]),
  ];
  return [
    [tone('good', 'The config is sound'), `: ${count(resources, 'resource')}.`],
    ...notes.map((note): Line => [tone('quiet', note)]),
    ...(upstream ? ['', ...upstreamLines(upstream, decorated)] : []),
  ];
}

export async function run(flags: CheckFlags, terminal: Terminal): Promise<ExitCode> {
  const app = await open(flags, terminal, { compileAll: true, unattended: flags.notify });
  const check = async (): Promise<ExitCode> => {
    const report = await checkConfig(app, flags.upstream ?? false);
    if (flags.json) terminal.json(report);
    else terminal.print(reportLines(report, terminal.decorated));
    return report.ok ? EXIT.ok : EXIT.failed;
  };
  return flags.notify ? watchOnce(app, check, (news) => terminal.warn(news)) : check();
}
