import { editedFile } from '@niwa/config-edit';
import { NiwaError } from '@niwa/model';
import { ESCROW } from '@niwa/secrets';
import { type App, createApp } from '../app.ts';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { writeToRepo } from '../pulling/edits.ts';
import { confirm } from '../ui/prompts.ts';
import type { Terminal } from '../ui/terminal.ts';

export interface SealKeyFlags extends GlobalFlags {
  readonly action: 'backup' | 'restore';
  readonly force?: boolean;
}

async function passphrase(terminal: Terminal, question: string): Promise<string> {
  const answer = await terminal.askHidden(question);
  if (answer === '')
    throw new NiwaError('usage', { message: 'no passphrase was given; nothing was changed' });
  return answer;
}

async function consent(
  { terminal }: App,
  { force }: SealKeyFlags,
  situation: string,
): Promise<void> {
  if (force) return;
  if (terminal.interactive) return confirm(terminal, `${situation}. Replace it?`);
  throw new NiwaError('usage', {
    message: situation,
    remedy: 'To replace it, add --force. The old one is kept.',
  });
}

async function backup(app: App, flags: SealKeyFlags): Promise<string> {
  const { machine, secrets, terminal } = app;
  const phrase = await passphrase(terminal, 'A passphrase for the backup:');
  if (terminal.interactive && phrase !== (await passphrase(terminal, 'Once more:'))) {
    throw new NiwaError('usage', { message: 'the two passphrases differ; nothing was changed' });
  }
  const file = editedFile(machine, ESCROW, await secrets.key.escrow(phrase));
  if (file.replaces) await consent(app, flags, `${ESCROW} already holds a backup`);
  await writeToRepo(app, [file], 'seal-key');
  return `Wrote ${ESCROW}. Commit it; on another machine, run \`niwa seal-key restore\`.`;
}

async function restore(app: App, flags: SealKeyFlags): Promise<string> {
  const { machine, secrets, terminal } = app;
  const path = `${machine.paths.config}/${ESCROW}`;
  if (!machine.files.follow(path)) {
    throw new NiwaError('usage', {
      message: `there is no ${ESCROW}`,
      remedy: 'Run `niwa seal-key backup` on the machine that has the key, and commit the file.',
    });
  }
  const phrase = await passphrase(terminal, "The backup's passphrase:");
  const aside = await secrets.key.restore(machine.files.read(path), phrase, app.writer(), () =>
    consent(app, flags, 'This machine already has another sealing key'),
  );
  return `The key is in place.${aside ? ` The old one is now ${aside}, and still opens what it sealed.` : ''}`;
}

export async function run(flags: SealKeyFlags, terminal: Terminal): Promise<ExitCode> {
  const note = await (flags.action === 'backup' ? backup : restore)(
    createApp(flags, terminal),
    flags,
  );
  if (flags.json) terminal.json({ notes: [note], ok: true });
  else terminal.print([note]);
  return EXIT.ok;
}
