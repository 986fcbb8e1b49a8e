import { editedFile, withCopies } from '@niwa/config-edit';
import { LOCK_FILE, pinName, readLockWith } from '@niwa/kind';
import {
  diffLockfiles,
  type Lockfile,
  type PinChange,
  salvageLockfile,
  serializeLockfile,
  type UnsoundPin,
} from '@niwa/lockfile';
import { type Identity, NiwaError, type Resource, scalarsIn } from '@niwa/model';
import { everything } from '@niwa/reconcile/engine';
import { holdsQuerySecret, holdsToken } from '@niwa/secrets';
import { landEdit } from './edits.ts';
import { openRepo } from './repo.ts';
import type { Workspace } from './workspace.ts';

export interface Repinned {
  readonly changes: ReturnType<typeof diffLockfiles>;
  readonly notes: readonly string[];
  /** How many pins were asked after. */
  readonly asked: number;
}

export interface UpdateRequest {
  /** Only the pins with this in their names. */
  readonly name?: string;
  readonly onResolving?: (identity: Identity) => void;
  /** The last word before the lock is written. Throw to call it off. */
  readonly review?: (repinned: Repinned) => Promise<void>;
}

const isPin = (pin: UnsoundPin, table: string | undefined, name: string): boolean =>
  pin.table === table && pin.name.toLowerCase() === name.toLowerCase();

/** A pin outlasts its line, and the credential scan passes over the lock. */
function refuseCredential({ scan }: Workspace, { winner: { spec, location } }: Resource): void {
  const refuse = (what: string, otherwise = ''): never => {
    throw new NiwaError('config', {
      message: `this line has ${what} in it, which must not enter ${LOCK_FILE}`,
      remedy: `Leave it out of the address. curl takes a login from ~/.netrc, if ~/.curlrc has the line \`netrc\`.${otherwise}`,
      location,
      secret: true,
    });
  };
  if (holdsToken(JSON.stringify(spec))) refuse('an access token');
  if (scan.exemptions.covers(LOCK_FILE)) return;
  if (scalarsIn(spec).some((text) => typeof text === 'string' && holdsQuerySecret(text))) {
    refuse(
      'a query that looks like a credential',
      ` If it is not secret, put niwa.not_secret("@self/${LOCK_FILE}") in the config.`,
    );
  }
}

/**
 * Pins one at a time, and looks again after each: a module that is pinned may declare more. An
 * unsound pin is resolved whatever name was given, as no verb can use the lock while it is there.
 */
async function resolveAll(
  workspace: Workspace,
  { lock: start, unsound }: ReturnType<typeof salvageLockfile>,
  { name = '', onResolving }: UpdateRequest,
): Promise<{ lock: Lockfile; notes: string[]; asked: number }> {
  const { machine } = workspace;
  const done = new Set<Identity>();
  const notes: string[] = [];
  // A shell has made `~/x` a whole path.
  const wanted = name.startsWith('/') ? [name, machine.abbreviate(name)] : [name];
  const isAsked = ({ winner }: Resource): boolean => {
    const definition = workspace.definitions.get(winner.kind);
    const pin = pinName(definition, winner);
    if (pin === undefined) return false;
    return (
      unsound.some((each) => isPin(each, definition?.pin?.table, pin)) ||
      wanted.some((each) => pin.includes(each) || winner.key.includes(each))
    );
  };
  let lock = start;
  for (;;) {
    const seen = withCopies(machine, [editedFile(machine, LOCK_FILE, serializeLockfile(lock))]);
    const next = (await workspace.evaluate(seen, everything)).find(
      (each) => isAsked(each) && !done.has(each.identity),
    );
    const pin = next && workspace.definitions.get(next.winner.kind)?.pin;
    if (!pin) return { lock, notes, asked: done.size };
    refuseCredential(workspace, next);
    done.add(next.identity);
    onResolving?.(next.identity);
    const { lock: pinned, note } = await pin.repin(lock, next.winner, workspace.writer());
    lock = pinned;
    if (note) notes.push(note);
  }
}

/** A pin that was unsound is a change even when no line here declares it, as it leaves the lock. */
function changesBetween(
  { lock: before, unsound }: ReturnType<typeof salvageLockfile>,
  after: Lockfile,
): PinChange[] {
  const changes = diffLockfiles(before, after);
  const mended = unsound.map((pin): PinChange => {
    const fresh = changes.find(({ table, name }) => isPin(pin, table, name));
    return fresh
      ? { ...fresh, change: 'changed', summary: `not valid → ${fresh.summary}` }
      : {
          ...pin,
          change: 'removed',
          rehashed: false,
          summary: 'not valid, so left for a machine that declares it to pin',
        };
  });
  const others = changes.filter(
    ({ table, name }) => !unsound.some((pin) => isPin(pin, table, name)),
  );
  return [...mended, ...others];
}

/** Pins what the config declares to what upstream has now. */
export async function updatePins(workspace: Workspace, request: UpdateRequest): Promise<Repinned> {
  const { machine } = workspace;
  const repo = await openRepo(workspace);
  const { replaces } = editedFile(machine, LOCK_FILE, '');
  const before = readLockWith(machine, salvageLockfile);

  const { value } = await repo.transact('update', {}, async (transaction) => {
    const { lock, notes, asked } = await resolveAll(workspace, before, request);
    if (asked === 0 && request.name !== undefined) {
      throw new NiwaError('usage', {
        message: `nothing that the lock pins has "${request.name}" in its name`,
        remedy:
          'It pins releases, mise tools, shared modules, downloads and clones that have a ref. For other packages, run `niwa upgrade`.',
      });
    }
    const repinned = { changes: changesBetween(before, lock), notes, asked };
    await request.review?.(repinned);
    if (repinned.changes.length > 0) {
      await landEdit(workspace, transaction, {
        files: [{ ...editedFile(machine, LOCK_FILE, serializeLockfile(lock)), replaces }],
      });
    }
    return repinned;
  });
  return value;
}
