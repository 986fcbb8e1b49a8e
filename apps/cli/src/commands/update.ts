import { LOCK_FILE, type Repinned, updatePins } from '@niwa/sdk/internal/verbs/update';
import { count } from '@niwa/sdk/internal/words';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import { confirm } from '../ui/prompts.ts';
import { rowLines } from '../ui/rows.ts';
import type { Terminal } from '../ui/terminal.ts';
import { paragraphs } from '../ui/text.ts';

export interface UpdateFlags extends GlobalFlags {
  readonly name?: string;
  readonly yes?: boolean;
}

async function review(
  flags: UpdateFlags,
  terminal: Terminal,
  { changes, notes, asked }: Repinned,
): Promise<void> {
  const rows = changes.map(
    ({ table, name, summary }) =>
      ({ badge: 'pin', identity: `${table}:${name}`, detail: summary }) as const,
  );
  const screen = paragraphs(rowLines(rows, terminal.decorated), notes);
  if (!flags.json)
    terminal.print(changes.length > 0 ? screen : [`Nothing has moved, of ${count(asked, 'pin')}.`]);
  if (changes.length === 0 || !terminal.interactive || flags.yes) return;
  if (flags.json) terminal.warn(screen);
  await confirm(terminal, `Write ${LOCK_FILE}?`);
}

export async function run(flags: UpdateFlags, terminal: Terminal): Promise<ExitCode> {
  const { changes, notes } = await updatePins(await open(flags, terminal), {
    name: flags.name,
    onResolving(identity) {
      if (terminal.animated) terminal.status(`Resolving ${identity}`);
    },
    review: (repinned) => review(flags, terminal, repinned),
  });
  if (flags.json) terminal.json({ changes, notes, ok: true });
  else if (changes.length > 0)
    terminal.print(['', `Wrote ${LOCK_FILE}. Commit it, then run \`niwa apply\`.`]);
  if (!flags.json && flags.name === undefined)
    terminal.print(['For packages that the lock does not pin, run `niwa upgrade`.']);
  return EXIT.ok;
}
