import { editedFile, withCopies } from '@niwa/config-edit';
import { LOCK_FILE, readLock } from '@niwa/kind';
import { diffLockfiles, type Lockfile, serializeLockfile } from '@niwa/lockfile';
import { type Identity, NiwaError } from '@niwa/model';
import { everything, transact } from '@niwa/reconcile/engine';
import { type App, createApp } from '../app.ts';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { ConfigRepo } from '../git.ts';
import { landEdit } from '../pulling/edits.ts';
import { confirm } from '../ui/prompts.ts';
import { rowLines } from '../ui/rows.ts';
import type { Terminal } from '../ui/terminal.ts';
import { count, paragraphs } from '../ui/text.ts';

export interface UpdateFlags extends GlobalFlags {
  readonly name?: string;
  readonly yes?: boolean;
}

/** Pins one at a time, and looks again after each: a module that is pinned may declare more. */
async function resolveAll(
  app: App,
  start: Lockfile,
  name = '',
): Promise<{ lock: Lockfile; notes: string[]; asked: number }> {
  const { machine, terminal } = app;
  const done = new Set<Identity>();
  const notes: string[] = [];
  let lock = start;
  for (;;) {
    const seen = withCopies(machine, [editedFile(machine, LOCK_FILE, serializeLockfile(lock))]);
    const next = (await app.evaluate(seen, everything)).find(
      ({ identity, winner }) =>
        app.definitions.get(winner.kind)?.pin && winner.key.includes(name) && !done.has(identity),
    );
    const pin = next && app.definitions.get(next.winner.kind)?.pin;
    if (!pin) return { lock, notes, asked: done.size };
    done.add(next.identity);
    if (terminal.animated) terminal.status(`Resolving ${next.identity}`);
    const { lock: pinned, note } = await pin.repin(lock, next.winner, app.writer());
    lock = pinned;
    if (note) notes.push(note);
  }
}

export async function run(flags: UpdateFlags, terminal: Terminal): Promise<ExitCode> {
  const app = createApp(flags, terminal);
  const { machine } = app;
  await new ConfigRepo(machine).refuseMidMerge();
  const { replaces } = editedFile(machine, LOCK_FILE, '');
  const before = readLock(machine);

  await transact(app, app.writer(), { verb: 'update' }, async (transaction) => {
    const { lock, notes, asked } = await resolveAll(app, before, flags.name);
    if (asked === 0 && flags.name !== undefined) {
      throw new NiwaError('usage', {
        message: `nothing that the lock pins has "${flags.name}" in its name`,
        remedy:
          'It pins releases, mise tools and shared modules. Homebrew and npm install what is current.',
      });
    }
    const changes = diffLockfiles(before, lock);
    const rows = changes.map(
      ({ table, name, summary }) =>
        ({ badge: 'pin', identity: `${table}:${name}`, detail: summary }) as const,
    );
    const screen = paragraphs(rowLines(rows, terminal.decorated), notes);
    if (!flags.json)
      terminal.print(
        changes.length > 0 ? screen : [`Nothing has moved, of ${count(asked, 'pin')}.`],
      );

    if (changes.length > 0) {
      if (terminal.interactive && !flags.yes) {
        if (flags.json) terminal.warn(screen);
        await confirm(terminal, `Write ${LOCK_FILE}?`);
      }
      await landEdit(app, transaction, {
        files: [{ ...editedFile(machine, LOCK_FILE, serializeLockfile(lock)), replaces }],
      });
      if (!flags.json)
        terminal.print(['', `Wrote ${LOCK_FILE}. Commit it, then run \`niwa apply\`.`]);
    }
    if (flags.json) terminal.json({ changes, notes, ok: true });
  });
  return EXIT.ok;
}
