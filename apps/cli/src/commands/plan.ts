import type { Machine } from '@niwa/model';
import { replayed } from '@niwa/sdk/internal/replay';
import type { ExitCode, GlobalFlags } from '../flags.ts';
import type { Terminal } from '../ui/terminal.ts';
import type { PlanScreen } from './plan-screen.ts';

export interface PlanFlags extends GlobalFlags {
  readonly diff?: boolean;
}

export async function run(flags: PlanFlags, terminal: Terminal): Promise<ExitCode> {
  let isReplay = true;
  const work = async (machine?: Machine): Promise<PlanScreen> => {
    isReplay = false;
    return (await import('./plan-screen.ts')).planScreen(flags, terminal, machine);
  };
  // A diff would leave files' contents in the cache, and a rehearsal has no cache.
  const screen =
    flags.diff || flags.debug || flags.sandboxDir
      ? await work()
      : await replayed(
          {
            config: flags.config,
            runtime: process.version,
            reader: [process.getuid?.(), process.getgroups?.()],
          },
          [!!flags.json, flags.verbose ?? 0, terminal.decorated],
          work,
        );

  if (isReplay) terminal.warn(screen.remarks);
  if (screen.json) terminal.json(screen.json);
  else terminal.print(screen.lines);
  return screen.code;
}
