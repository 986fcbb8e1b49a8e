import { editedFile } from '@niwa/config-edit';
import { NiwaError } from '@niwa/model';
import { auditAgeFiles, DAMAGED_BACKUP, ESCROW, hasForeignKey } from '@niwa/secrets';
import { openRepo } from '@niwa/write-back';
import type { App } from '../app.ts';

export interface KeyRequest {
  /** Replaces an existing backup or key without asking. */
  readonly force?: boolean;
  passphrase(): Promise<string>;
  /** Asks a person whether to replace what is there. Throw to call it off. */
  readonly confirm?: (situation: string) => Promise<void>;
}

async function consent({ force, confirm }: KeyRequest, situation: string): Promise<void> {
  if (force) return;
  if (confirm) return confirm(situation);
  throw new NiwaError('usage', {
    message: situation,
    remedy: 'To replace it, add --force. The old one is kept.',
  });
}

/** Puts the sealing key into the repo under a passphrase, and returns a note on what comes next. */
export async function backUpKey(app: App, request: KeyRequest): Promise<string> {
  if (app.secrets.key.exists && hasForeignKey(await auditAgeFiles(app.machine))) {
    throw new NiwaError('usage', {
      message:
        "this machine's key opens none of the repo's secrets, so a backup of it would not either",
      remedy: 'Run `niwa seal-key backup` on the machine that sealed them.',
    });
  }
  const phrase = await request.passphrase();
  const file = editedFile(app.machine, ESCROW, await app.secrets.key.escrow(phrase));
  if (file.replaces) await consent(request, `${ESCROW} already holds a backup`);
  await (await openRepo(app)).write('seal-key', [file]);
  return `Wrote ${ESCROW}. Commit it; on another machine, run \`niwa seal-key restore\`.`;
}

export async function restoreKey(app: App, request: KeyRequest): Promise<string> {
  const { machine, secrets } = app;
  const path = `${machine.paths.config}/${ESCROW}`;
  if (!machine.files.follow(path)) {
    throw new NiwaError('usage', {
      message: `there is no ${ESCROW}`,
      remedy: 'Run `niwa seal-key backup` on the machine that has the key, and commit the file.',
    });
  }
  const { damaged } = await auditAgeFiles(machine);
  if (damaged.some(({ file }) => file === ESCROW)) throw new NiwaError('config', DAMAGED_BACKUP);
  const phrase = await request.passphrase();
  const aside = await secrets.key.restore(machine.files.read(path), phrase, app.writer(), () =>
    consent(request, 'This machine already has another sealing key'),
  );
  const locked = (await auditAgeFiles(machine)).secrets.filter(({ state }) => state === 'locked');
  return [
    'The key is in place.',
    aside && `The old one is now ${aside}, and still opens what it sealed.`,
    locked.length > 0 &&
      `It does not open ${locked.map(({ name }) => `"${name}"`).join(', ')}. Run \`niwa seal-key backup --force\` on the machine whose key does.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Whether the repo has a backup of the sealing key, and this machine has no key. */
export function awaitsKey({ machine, secrets }: App): boolean {
  return !secrets.key.exists && !!machine.files.follow(`${machine.paths.config}/${ESCROW}`);
}
