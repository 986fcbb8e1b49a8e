import type { Argv } from 'yargs';
import type { ExitCode, GlobalFlags } from './flags.ts';
import type { Terminal } from './ui/terminal.ts';
import { applying } from './verbs/applying.ts';
import { editing } from './verbs/editing.ts';
import type { Lazily } from './verbs/group.ts';
import { reviewing } from './verbs/reviewing.ts';
import { sharing } from './verbs/sharing.ts';
import { upkeep } from './verbs/upkeep.ts';

export type Job = (terminal: Terminal) => Promise<ExitCode>;

/** In the order of the help. */
const GROUPS = [applying, editing, reviewing, sharing, upkeep];

/** Every verb and its flags. `choose` is given the one that a command line names. */
export function defineVerbs(
  parser: Argv<GlobalFlags>,
  choose: (job: Job) => void,
): Argv<GlobalFlags> {
  const lazily: Lazily = (load) => (flags) =>
    choose(async (terminal) => (await load()).run(flags, terminal));
  return GROUPS.reduce((all, group) => group(all, lazily), parser).command(
    '$0',
    false,
    (verb) => verb,
    lazily(() => import('./commands/dashboard.ts')),
  );
}
