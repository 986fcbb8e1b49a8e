// Whether the repo's age files would open on the next machine. Nothing here raises a dialog.
import { isLfsPointer } from '@niwa/files';
import type { Machine, Problem } from '@niwa/model';
import { mayBeKeyBackup } from './age-format.ts';
import { DAMAGED_BACKUP, ESCROW, SealingKey } from './keys.ts';
import { ageFileNames, ageFileOf, damagedSecret } from './sources.ts';

const GIT_CRYPT_START = '\0GITCRYPT';

/** A secret's file, by which of this machine's keys opens it. */
export interface SealedSecret {
  readonly name: string;
  readonly state: 'current key' | 'older key' | 'locked' | 'damaged';
}

export interface AgeAudit {
  readonly secrets: readonly SealedSecret[];
  /** Each with its path in the repo. The key's backup may be among them. */
  readonly damaged: readonly (Problem & { readonly file: string })[];
  /** Why secrets that are whole would be lost with this machine. */
  readonly risks: readonly Problem[];
}

/** Nothing, when git has checked out a placeholder, which says nothing of the file itself. */
function bytesOf({ files, paths }: Machine, file: string): Uint8Array | undefined {
  const path = `${paths.config}/${file}`;
  const stat = files.follow(path);
  if (stat?.type !== 'file' || isLfsPointer(files, path, stat)) return undefined;
  const bytes = files.read(path);
  return Buffer.from(bytes).includes(GIT_CRYPT_START) ? undefined : bytes;
}

async function stateOf(key: SealingKey, bytes: Uint8Array): Promise<SealedSecret['state']> {
  const opened = await key.open(bytes, { currentOnly: true });
  if (opened !== 'locked') return opened === 'damaged' ? opened : 'current key';
  const withOlder = await key.open(bytes);
  return typeof withOlder === 'string' ? withOlder : 'older key';
}

function risksOf(secrets: readonly SealedSecret[], hasBackup: boolean): Problem[] {
  const hasKey = secrets.some(({ state }) => state === 'current key');
  if (secrets.length > 0 && !hasBackup) {
    const message = "the key of the repo's secrets has no backup, so a wipe would lose them all";
    const remedy = `Run \`niwa seal-key backup\`${hasKey ? '' : ' on the machine that sealed them'}.`;
    return [{ message, remedy }];
  }
  // A backup holds one key, and only restoring a backup sets a key aside.
  return secrets
    .filter(({ state }) => state === 'older key' || (state === 'locked' && hasKey))
    .map(({ name }) => ({
      message: `${ageFileOf(name)} is sealed with another key than the current one, and the backup holds only one`,
      remedy: `Seal it again with \`niwa add secret ${name}\`.`,
    }));
}

export async function auditAgeFiles(machine: Machine): Promise<AgeAudit> {
  const key = new SealingKey(machine);
  const names = ageFileNames(machine);
  const secrets: SealedSecret[] = [];
  for (const name of names) {
    const bytes = bytesOf(machine, ageFileOf(name));
    if (bytes) secrets.push({ name, state: await stateOf(key, bytes) });
  }
  const backup = bytesOf(machine, ESCROW);
  const damaged = secrets
    .filter(({ state }) => state === 'damaged')
    .map(({ name }) => ({ ...damagedSecret(name), file: ageFileOf(name) }));
  if (backup && !(await mayBeKeyBackup(backup))) damaged.push({ ...DAMAGED_BACKUP, file: ESCROW });
  const hasBackup = machine.files.follow(`${machine.paths.config}/${ESCROW}`) !== undefined;
  return { secrets, damaged, risks: risksOf(secrets, hasBackup) };
}

/** Whether the repo has secrets that are whole, and this machine's current key opens none of them. */
export function hasForeignKey({ secrets }: AgeAudit): boolean {
  const whole = secrets.filter(({ state }) => state !== 'damaged');
  return whole.length > 0 && whole.every(({ state }) => state !== 'current key');
}
