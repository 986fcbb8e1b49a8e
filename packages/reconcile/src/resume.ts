// Work under `if result.changed` is declared only in the run that makes the change. If that run falls
// short, the journal carries its changes, and their results say `changed` until the work is done.
import { parseIdentity } from '@niwa/identity';
import type { Journal, Session } from '@niwa/journal';
import { type Config, type Identity, isSettled, type Plan, type ReadOptions } from '@niwa/model';
import type { Context } from './context.ts';
import { type Prediction, predict } from './predict.ts';
import type { Selection } from './selection.ts';

const OWED_NOTE = 'an earlier apply left it undone';

export function isCommand({ kinds }: Context, identity: Identity): boolean {
  return kinds.find(parseIdentity(identity).kind)?.momentary ?? false;
}

/**
 * The first pass, with whatever an earlier apply still owes. That is the work which the config
 * declares when the carried results say `changed`, and does not declare otherwise.
 */
export async function predictWithOwed(
  context: Context,
  config: Config,
  readOptions: ReadOptions,
  selection: Selection,
  { carried }: Journal,
): Promise<Prediction> {
  const plain = await predict(context, config, readOptions, selection);
  const changed = new Set(
    [...carried].filter((identity) => !readOptions.unfinished?.has(identity)),
  );
  if (!plain.read.some((identity) => changed.has(identity))) return plain;

  const due = new Set(plain.items.flatMap((item) => (isSettled(item.state) ? [] : item.identity)));
  const ran = new Set([...changed].filter((id) => isCommand(context, id) && !due.has(id)));
  const resumed = await predict(context, config, readOptions, selection, { changed, ran });
  const owed = new Set(
    resumed.items.filter(({ identity, state }) => !isSettled(state) && !due.has(identity)),
  );
  if (owed.size === 0) return plain;
  const items = resumed.items.map((item) =>
    owed.has(item) ? { ...item, notes: [...item.notes, OWED_NOTE] } : item,
  );
  return { ...resumed, items };
}

/** Stops carrying the changes that `isOver` picks. */
export function dropCarried(session: Session, isOver: (identity: Identity) => boolean): void {
  for (const identity of [...session.ledger.journal.carried].filter(isOver))
    session.note({ type: 'settlement', identity, happened: false, carried: false });
}

/**
 * As an apply starts, a command that is due again no longer counts as run. And if nothing is owed, the
 * only changes still carried are those that are about to be made again.
 */
export function startCarrying(
  context: Context,
  session: Session,
  { items, resumption }: Plan,
): void {
  const due = new Set(items.flatMap(({ identity, apply }) => (apply === 'act' ? identity : [])));
  dropCarried(session, (id) => (due.has(id) ? isCommand(context, id) : !resumption));
}
