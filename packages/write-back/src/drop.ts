// `remove` and `forget`: a resource leaves the config and the journal, and with `remove` the machine too.
import { type Deletion, NoEdit } from '@niwa/config-edit';
import { coveredBy, namedBy, pickExactly } from '@niwa/identity';
import {
  below,
  type Identity,
  NiwaError,
  type Orphan,
  type PlanItem,
  type Problem,
} from '@niwa/model';
import { asOrphans, inOrderOfRemoval, plan, type Transaction } from '@niwa/reconcile/engine';
import { landEdit, prepareDeletion } from './edits.ts';
import { openRepo } from './repo.ts';
import type { RunHooks, Workspace } from './workspace.ts';

/** What is to become of one resource. */
export interface Dropping {
  readonly identity: Identity;
  /** Absent for an orphan, which has no line. */
  readonly item?: PlanItem;
  /** Present when it is to be taken off the machine. */
  readonly removal?: Orphan;
}

export interface Dropped extends Dropping {
  /** Why it is still there, with its line. */
  readonly problem?: Problem;
}

export interface DropRequest extends RunHooks {
  readonly verb: 'remove' | 'forget';
  readonly targets: readonly string[];
  /** The last word before anything changes. Throw to call the run off. */
  readonly review?: (droppings: readonly Dropping[], deletion: Deletion) => Promise<void>;
}

/** A target or an identity that is a path. */
const PATH = /^(\w+:)?[~/]/;

/** The folders that lines copy from the repo, as identities, though only their files are declared. */
function copiedFolders({ definitions }: Workspace, items: readonly PlanItem[]): Identity[] {
  const folders = items.flatMap(({ identity, winner }) => {
    const file = definitions.get(winner.kind)?.sourceFile?.(winner);
    const suffix = file && winner.source && below(winner.source, file);
    return suffix ? identity.slice(0, -suffix.length - 1) : [];
  });
  return [...new Set(folders)];
}

/** Only an exact name will do, or the path of a folder or a shared file. */
function picked(
  { kinds }: Workspace,
  target: string,
  known: readonly Identity[],
  folders: readonly Identity[],
): Identity[] {
  // A copied folder may have a second line for its mode, and its path then means more than that line.
  const isNamed = namedBy(target, kinds);
  const isPath = PATH.test(target) && (folders.some(isNamed) || !known.some(isNamed));
  const inside = isPath ? known.filter(coveredBy(target, kinds)) : [];
  if (inside.length > 0) return inside;
  const message = `"${target}" names nothing that is declared, and no orphan; nothing was changed`;
  return [
    pickExactly(target, known, kinds, {
      message,
      remedy: 'Run `niwa plan -v` to see every identity.',
    }),
  ];
}

async function droppingsFor(
  workspace: Workspace,
  { verb, targets }: DropRequest,
): Promise<Dropping[]> {
  const { items, orphans } = await plan(workspace, workspace.script.config, { fresh: true });
  const known = [...items, ...orphans].map(({ identity }) => identity);
  const folders = copiedFolders(workspace, items);
  const chosen = new Set(targets.flatMap((target) => picked(workspace, target, known, folders)));
  const declared = new Map(
    items.filter(({ identity }) => chosen.has(identity)).map((item) => [item.identity, item]),
  );
  const unreadable =
    verb === 'remove' && [...declared.values()].find(({ state }) => state === 'unknown');
  if (unreadable) {
    throw new NiwaError('machine', {
      message: `${unreadable.identity} cannot be removed: ${unreadable.problem?.message}`,
      remedy: 'To delete only its line, use `niwa forget`.',
    });
  }
  const there =
    verb === 'remove' ? [...orphans, ...(await asOrphans(workspace, [...declared.values()]))] : [];
  const removals = new Map(there.map((each) => [each.identity, each]));
  return [...chosen].map((identity) => ({
    identity,
    item: declared.get(identity),
    removal: removals.get(identity),
  }));
}

function deletionFor(
  workspace: Workspace,
  { verb }: DropRequest,
  droppings: readonly Dropping[],
): Promise<Deletion> {
  const targets = droppings.flatMap(({ item }) => item?.identity ?? []);
  // What is forgotten may be a link, which needs its source.
  return prepareDeletion(workspace, { targets, keepsSources: verb === 'forget' }).catch(
    (error: unknown) => {
      if (!(error instanceof NoEdit)) throw error;
      const [culprit = targets[0]] = error.culprits.keys();
      throw new NiwaError('config', { message: `${culprit}: ${error.message}` });
    },
  );
}

async function removeAll(
  workspace: Workspace,
  transaction: Transaction,
  droppings: readonly Dropping[],
): Promise<Dropped[]> {
  const removals = inOrderOfRemoval(
    workspace,
    droppings.flatMap(({ removal }) => removal ?? []),
  );
  for (const { identity, acknowledged } of removals)
    transaction.acknowledge(identity, acknowledged);
  const outcomes = new Map(
    (await transaction.remove(removals)).map((each) => [each.item.identity, each]),
  );
  return droppings.map((dropping) => {
    const { status, problem, note } = outcomes.get(dropping.identity) ?? {};
    if (status === 'unreached')
      return { ...dropping, problem: { message: 'an earlier removal failed' } };
    return { ...dropping, problem: status === 'left' ? { message: `${note}` } : problem };
  });
}

/** A forgotten path may lie in a managed folder, where the next pull would take it back in. */
function declineIfPath(transaction: Transaction, identity: Identity): void {
  if (PATH.test(identity)) transaction.decline({ identity, refusal: `add:${identity}` });
}

/** The things go first, so that one which cannot be removed keeps its line. It all makes one entry. */
export async function drop(
  workspace: Workspace,
  request: DropRequest,
): Promise<{
  dropped: Dropped[];
  files: Deletion['files'];
  notes: readonly string[];
  undoable: boolean;
}> {
  const repo = await openRepo(workspace);
  const droppings = await droppingsFor(workspace, request);
  const whole = await deletionFor(workspace, request, droppings);
  await request.review?.(droppings, whole);

  const { value, notes, undoable } = await repo.transact(
    request.verb,
    request,
    async (transaction) => {
      const dropped = await removeAll(workspace, transaction, droppings);
      const gone = dropped.filter(({ problem }) => !problem);
      const { files } =
        gone.length === dropped.length ? whole : await deletionFor(workspace, request, gone);
      await landEdit(workspace, transaction, { files });
      for (const { identity } of gone) {
        await transaction.forget(identity);
        if (request.verb === 'forget') declineIfPath(transaction, identity);
      }
      return { dropped, files };
    },
  );
  return { ...value, notes, undoable };
}
