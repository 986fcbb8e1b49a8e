import { ensureFolder, replaceFile } from '@niwa/files';
import { NiwaError, type Writer } from '@niwa/model';
import { gitNeedsTools, installTools } from '@niwa/probes-system/command-line-tools';
import type { App } from '../app.ts';
import { usageError } from '../diagnostics.ts';
import { tryNotifying } from '../notify.ts';
import { lastingCommand, type Running } from '../own-install.ts';
import { addressOf, type Cloned, clone } from '../starting/clone.ts';
import { offerFiles } from '../starting/offer.ts';
import { scan, typesFolder } from '../starting/scan.ts';
import { Watcher } from '../watcher.ts';
import { tag } from './tag.ts';

export interface InitRequest extends Running {
  /** Where to clone the config from: a git address, or `USER` or `USER/REPO` on GitHub. */
  readonly url?: string;
  readonly branch?: string;
  /** An apply comes next, so there must be a config to apply. */
  readonly toApply?: boolean;
  readonly tags?: readonly string[];
  /** Nothing, when there is nobody to ask. */
  ask(question: string, about?: readonly string[]): Promise<boolean | undefined>;
  /** Hears of a long wait, and with nothing, of its end. */
  onWait?(doing?: string): void;
}

export interface InitReport {
  readonly config: string;
  readonly notes: readonly string[];
  readonly ok: true;
  /** There was no config, so one was made from the machine. */
  readonly scanned: boolean;
  /** The one of the notes that says what the clone lacks. */
  readonly unfinished?: string;
}

/** Whether git can be run, once the Command Line Tools have been offered if it needs them. */
async function readyGit({ machine }: App, writer: Writer, request: InitRequest): Promise<boolean> {
  if (machine.sandbox || !(await gitNeedsTools(machine))) return true;
  if (!(await request.ask("git needs Apple's Command Line Tools. Install them now?"))) return false;
  request.onWait?.('installing the Command Line Tools, which takes some minutes');
  const attempt = await installTools(machine, { writer });
  request.onWait?.();
  if ('problem' in attempt) throw new NiwaError('machine', attempt.problem);
  if (!(await gitNeedsTools(machine))) return true;
  throw new NiwaError('machine', {
    message: 'softwareupdate reported success, but the Command Line Tools are not there',
    remedy: 'Install them with `xcode-select --install`, then run niwa again.',
  });
}

async function startWatcher({ machine }: App, writer: Writer, running: Running): Promise<string[]> {
  const watcher = new Watcher(machine);
  if (watcher.impossible) return [];
  const problem = await watcher.install(writer, lastingCommand(machine, running));
  if (problem) return [`The watcher is ${problem.message}. ${problem.remedy}`];
  return [
    'The watcher is running. It tells you of changes, and applies nothing.',
    'macOS may say that a background item was added, by Node or an unidentified developer: that is the watcher, so leave it allowed.',
    await tryNotifying(machine),
  ];
}

/** Run again, it does only what is left. */
export async function init(app: App, request: InitRequest): Promise<InitReport> {
  const { machine, script } = app;
  const { url, branch, toApply, tags = [] } = request;
  if (branch !== undefined && url === undefined)
    throw usageError(
      '--branch is for a clone',
      'Name the repository too: niwa init USER --branch NAME',
    );
  const existed = script.exists();
  if (toApply && url === undefined && !existed) {
    throw usageError(
      'there is no config to apply, and no repository was named',
      'Name it before any --tag: niwa init USER --apply --tag NAME',
    );
  }
  const writer = app.writer();
  for (const name of tags) await tag(app, name);
  const notes =
    tags.length > 0 ? [`This machine is tagged ${machine.facts.tags().join(', ')}.`] : [];

  const hasGit = (url === undefined && existed) || (await readyGit(app, writer, request));
  if (url !== undefined && !hasGit) {
    throw usageError(
      'nothing was cloned, as git needs the Command Line Tools',
      'Add --yes to install them, or run `xcode-select --install` first.',
    );
  }
  const { notes: cloned, unfinished }: Cloned =
    url === undefined
      ? { notes: [] }
      : await clone(machine, writer, { url: addressOf(machine, url), branch, toApply });
  notes.push(...cloned, ...(unfinished ? [unfinished] : []));
  const scanned = !script.exists();
  if (scanned) {
    notes.push(...(await scan(app, writer)));
    const question = 'Keep these in the config too, but for any that seems to hold a credential?';
    notes.push(...(await offerFiles(app, (files) => request.ask(question, files))));
  } else if (url === undefined) {
    notes.push(`The config in ${machine.abbreviate(machine.paths.config)} is as it was.`);
  }
  ensureFolder(machine.files, writer.files, typesFolder(app), 0o755);
  await replaceFile(writer.files, `${typesFolder(app)}/init.luau`, script.types(), 0o644);
  notes.push(`Wrote the types for your editor to ${machine.abbreviate(typesFolder(app))}.`);
  notes.push(...(await startWatcher(app, writer, request)));
  return { config: machine.paths.config, notes, ok: true, scanned, unfinished };
}
