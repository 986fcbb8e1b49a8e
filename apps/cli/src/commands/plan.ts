import { withDigestCache } from '@niwa/sdk/internal/remembering';
import { plan } from '@niwa/sdk/internal/verbs/plan';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import type { Terminal } from '../ui/terminal.ts';
import { planLines } from '../views/plan.ts';

export interface PlanFlags extends GlobalFlags {
  readonly diff?: boolean;
}

export async function run(flags: PlanFlags, terminal: Terminal): Promise<ExitCode> {
  const planned = flags.sandboxDir
    ? await plan(await open(flags, terminal))
    : await withDigestCache(flags.config, async (machine) =>
        plan(await open(flags, terminal, { machine })),
      );
  const show = { diff: flags.diff, all: !!flags.verbose };
  if (flags.json) terminal.json(planned.report());
  else terminal.print(await planLines(planned, terminal.decorated, show));
  return planned.settled ? EXIT.ok : EXIT.pending;
}
