import { openInEditor, whereToEdit } from '@niwa/sdk/internal/verbs/edit';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { ignoringCtrlC } from '../interruption.ts';
import { open } from '../open.ts';
import type { Terminal } from '../ui/terminal.ts';
import { run as showPlan } from './plan.ts';

export interface EditFlags extends GlobalFlags {
  readonly target?: string;
}

export async function run(flags: EditFlags, terminal: Terminal): Promise<ExitCode> {
  // What the config prints is for the plan to show, once.
  const app = await open(flags, terminal, { print: undefined });
  const place = await whereToEdit(app, flags.target);
  if (flags.json) {
    terminal.json(place);
    return EXIT.ok;
  }
  // A sandbox starts no program, but its config is the real one.
  const real = flags.sandboxDir ? await open(flags, terminal, { sandbox: undefined }) : app;
  await ignoringCtrlC(() => openInEditor(real, place, terminal.interactive));
  // Work to do is what an edit is for, so it is not told by the exit code.
  await showPlan(flags, terminal);
  return EXIT.ok;
}
