import { quoteFailure } from '@niwa/sdk/internal/diagnostics';
import { init } from '@niwa/sdk/internal/verbs/init';
import { awaitsKey, restoreKey } from '@niwa/sdk/internal/verbs/seal-key';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import { running } from '../running.ts';
import { attended } from '../ui/progress.ts';
import { choose } from '../ui/prompts.ts';
import type { Terminal } from '../ui/terminal.ts';
import { errorLines } from '../views/diagnostic.ts';
import { leftToDoLines } from '../views/init.ts';
import { applying, codeOf } from './apply.ts';

export interface InitFlags extends GlobalFlags {
  readonly url?: string;
  readonly branch?: string;
  readonly tag?: readonly string[];
  readonly yes?: boolean;
  readonly apply?: boolean;
}

const PASSPHRASE_TRIES = 3;

/** Without the key only what holds a secret fails, so nothing here stops the rest. */
async function bringKey(flags: InitFlags, terminal: Terminal): Promise<string[]> {
  const app = await open(flags, terminal);
  if (!awaitsKey(app)) return [];
  for (let tries = terminal.interactive ? PASSPHRASE_TRIES : 1; tries > 0; tries--) {
    const phrase = await terminal.askHidden(
      "The passphrase of your secrets' key, or nothing to go on without:",
    );
    if (phrase === '') break;
    try {
      return [await restoreKey(app, { passphrase: async () => phrase })];
    } catch (error) {
      terminal.warn(errorLines(quoteFailure({ config: flags.config }, error)));
    }
  }
  return ['Your secrets stay sealed until `niwa seal-key restore`.'];
}

export async function run(flags: InitFlags, terminal: Terminal): Promise<ExitCode> {
  const { url, branch, tag: tags, yes, json } = flags;
  const app = await open(flags, terminal);
  const ask = async (
    question: string,
    about: readonly string[] = [],
  ): Promise<boolean | undefined> => {
    if (yes || !terminal.interactive) return yes;
    terminal.warn(about.map((each) => `  ${each}`));
    return (await choose(terminal, question, { y: 'yes', n: 'no' }, 'y')) === 'y';
  };
  const report = await attended(terminal, ({ onWait, onStop }) =>
    init(app, {
      ...running(),
      url,
      branch,
      tags,
      toApply: flags.apply,
      ask,
      onWait: (doing) => (doing ? onWait(doing, true) : onStop()),
    }),
  );
  if (!json) terminal.print(report.notes);

  // A config that was just made from this machine has nothing to apply.
  if (!flags.apply || report.scanned) {
    const next = report.scanned
      ? 'Next: `niwa add file PATH`, and `niwa pull` whenever you have changed something by hand.'
      : 'Next: `niwa plan`.';
    if (json) terminal.json(report);
    else terminal.print([next]);
    return EXIT.ok;
  }

  const key = await bringKey(flags, terminal);
  if (!json) terminal.print([...key, '']);
  const { report: applied } = await applying({ ...flags, keepGoing: true }, terminal);
  const ok = applied.ok && !report.unfinished;
  if (json) terminal.json({ ...report, applied, notes: [...report.notes, ...key], ok });
  else terminal.print(leftToDoLines(applied, report.unfinished, terminal.decorated));
  return codeOf({ ...applied, ok });
}
