import type { Argv } from 'yargs';
import { toggle } from '../flag-types.ts';
import type { ExitCode, GlobalFlags } from '../flags.ts';
import type { Terminal } from '../ui/terminal.ts';

type Run<Flags> = (flags: Flags, terminal: Terminal) => Promise<ExitCode>;

/** A verb's handler. Its code is loaded only when it is the one to run. */
export type Lazily = <Flags>(
  load: () => Promise<{ run: Run<Flags> }>,
) => (flags: NoInfer<Flags>) => void;

/** Adds some verbs, with their flags, to a parser. */
export type Group = (parser: Argv<GlobalFlags>, lazily: Lazily) => Argv<GlobalFlags>;

export const YES = { ...toggle('Do not ask'), alias: 'y' } as const;
