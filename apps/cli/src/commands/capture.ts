import { NiwaError } from '@niwa/model';
import { watch } from '@niwa/reconcile/engine';
import { type App, createApp } from '../app.ts';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { acceptIfSure } from '../pulling/answers.ts';
import { inOrder, sit } from '../pulling/sitting.ts';
import { walk } from '../pulling/walk.ts';
import type { Terminal } from '../ui/terminal.ts';
import { proposalJson, proposalLines } from '../views/pull.ts';

/** The command may be an app that someone works in all day. */
const COMMAND_SECONDS = 24 * 60 * 60;

export interface CaptureFlags extends GlobalFlags {
  readonly all?: boolean;
  readonly domain?: readonly string[];
  readonly '--'?: readonly (string | number)[];
}

async function waitForChanges(
  app: App,
  [program, ...args]: readonly string[],
  quiet: boolean,
): Promise<void> {
  if (program === undefined) {
    await app.terminal.ask('Change what you like now, then press Enter.');
    return;
  }
  // With --json, stdout is the report's alone.
  const command = { program, args, seconds: COMMAND_SECONDS, foreground: !quiet, mayPrompt: true };
  const { code, failure } = await app.writer().run(command);
  if (code === undefined)
    throw new NiwaError('usage', { message: `${failure}; nothing was captured` });
  if (failure) app.terminal.warn([`${failure}. What it changed follows.`]);
}

export async function run(flags: CaptureFlags, terminal: Terminal): Promise<ExitCode> {
  const app = createApp(flags, terminal);
  const changes = await watch(app, app.script.config, flags.domain ?? []);
  await waitForChanges(app, (flags['--'] ?? []).map(String), flags.json ?? false);
  const proposals = (await changes()).filter(({ declined }) => !declined);

  if (flags.all && proposals.length > 0) {
    return sit(
      app,
      { ...flags, verb: 'capture' },
      inOrder(proposals, (transaction, proposal) => acceptIfSure(app, transaction, proposal)),
    );
  }
  if (flags.json) {
    terminal.json({ proposals: proposals.map((proposal) => proposalJson(app, proposal)) });
  } else if (proposals.length === 0) {
    terminal.print([
      'No setting changed. For an app from the App Store, name its domain with --domain.',
    ]);
  } else if (terminal.interactive) {
    return sit(app, { ...flags, verb: 'capture' }, (transaction, signal) =>
      walk(app, transaction, proposals, signal),
    );
  } else {
    terminal.print(proposalLines(app, proposals));
  }
  return EXIT.ok;
}
