import { usageError } from '@niwa/sdk/internal/diagnostics';
import { backUpKey, restoreKey } from '@niwa/sdk/internal/verbs/seal-key';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import { confirm } from '../ui/prompts.ts';
import type { Terminal } from '../ui/terminal.ts';

export interface SealKeyFlags extends GlobalFlags {
  readonly action: 'backup' | 'restore';
  readonly force?: boolean;
}

async function passphrase(terminal: Terminal, question: string): Promise<string> {
  const answer = await terminal.askHidden(question);
  if (answer === '') throw usageError('no passphrase was given; nothing was changed');
  return answer;
}

async function newPassphrase(terminal: Terminal): Promise<string> {
  const phrase = await passphrase(terminal, 'A passphrase for the backup:');
  if (terminal.interactive && phrase !== (await passphrase(terminal, 'Once more:'))) {
    throw usageError('the two passphrases differ; nothing was changed');
  }
  return phrase;
}

export async function run(flags: SealKeyFlags, terminal: Terminal): Promise<ExitCode> {
  const isBackup = flags.action === 'backup';
  const note = await (isBackup ? backUpKey : restoreKey)(await open(flags, terminal), {
    force: flags.force,
    passphrase: () =>
      isBackup ? newPassphrase(terminal) : passphrase(terminal, "The backup's passphrase:"),
    confirm: terminal.interactive
      ? (situation) => confirm(terminal, `${situation}. Replace it?`)
      : undefined,
  });
  if (flags.json) terminal.json({ notes: [note], ok: true });
  else terminal.print([note]);
  return EXIT.ok;
}
