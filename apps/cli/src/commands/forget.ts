import type { ExitCode } from '../flags.ts';
import type { Terminal } from '../ui/terminal.ts';
import { run as drop, type RemoveFlags } from './remove.ts';

export function run(flags: RemoveFlags, terminal: Terminal): Promise<ExitCode> {
  return drop(flags, terminal, 'forget');
}
