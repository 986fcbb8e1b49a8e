import { uninstall } from '@niwa/sdk/internal/verbs/uninstall';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import { running } from '../running.ts';
import { confirm } from '../ui/prompts.ts';
import type { Terminal } from '../ui/terminal.ts';

export interface UninstallFlags extends GlobalFlags {
  readonly purge?: boolean;
  readonly yes?: boolean;
}

export async function run(flags: UninstallFlags, terminal: Terminal): Promise<ExitCode> {
  const ask = (situation: string, copies: readonly string[]): Promise<void> => {
    terminal.warn(copies);
    return confirm(terminal, `${situation}. Delete it?`);
  };
  const notes = await uninstall(await open(flags, terminal), {
    ...running(),
    purge: flags.purge,
    yes: flags.yes,
    confirm: terminal.interactive ? ask : undefined,
  });
  if (flags.json) terminal.json({ notes, ok: true });
  else terminal.print(notes);
  return EXIT.ok;
}
