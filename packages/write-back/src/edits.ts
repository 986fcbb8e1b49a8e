import {
  type Deletion,
  type DeletionRequest,
  type Draft,
  draftDeletion,
  draftEdit,
  draftTogether,
  type EditRequest,
  NoEdit,
  type Together,
} from '@niwa/config-edit';
import { formatIdentity } from '@niwa/identity';
import {
  type Claim,
  type Declaration,
  holds,
  type Identity,
  NiwaError,
  type Rewrite,
  SEAL_IT,
} from '@niwa/model';
import type { Transaction } from '@niwa/reconcile/engine';
import { credentialsIn, holdsCredential, objectionTo } from './credentials.ts';
import { ConfigRepo } from './git.ts';
import { draftReplacement } from './replacement.ts';
import type { Workspace } from './workspace.ts';

type How = Pick<EditRequest, 'declared' | 'text' | 'movesSharers'>;

/** Rewrites of the same families are given the same `isKin`, so that their kin are looked for once. */
function requester(
  workspace: Workspace,
): (kind: string, rewrite: Rewrite, how: How) => EditRequest {
  const familyOf = (of: { kind: string; key: string }): string =>
    workspace.kinds.find(of.kind)?.pull?.family?.(of.key) ?? of.kind;
  const tests = new Map<string, EditRequest['isKin']>();
  return (kind, rewrite, how) => {
    const own = workspace.kinds.get(kind);
    const families = new Set([...rewrite.declares.keys()].map((key) => familyOf({ kind, key })));
    const name = JSON.stringify([...families]);
    const isKin = tests.get(name) ?? ((declaration) => families.has(familyOf(declaration)));
    tests.set(name, isKin);
    // A person who rewrote the line may have chosen another value.
    const isRight = (key: string, state: Claim) => (winner: Declaration) =>
      how.text !== undefined || holds(own, winner, state, { key });
    const intended = new Map(
      Array.from(rewrite.declares, ([key, state]) => [
        formatIdentity(kind, key),
        isRight(key, state),
      ]),
    );
    return { ...rewrite, ...how, destination: workspace.destination, intended, isKin };
  };
}

/** Why a draft cannot be written: it holds a credential, or adds a file that git would leave behind. */
async function objectionToDraft(
  workspace: Workspace,
  { files }: Pick<Draft, 'files'>,
): Promise<string | undefined> {
  const { machine, secrets } = workspace;
  await secrets.learnNamed();
  const added = files.flatMap(({ to }) =>
    machine.files.stat(`${machine.paths.config}/${to}`) ? [] : to,
  );
  return objectionTo(workspace, files) ?? (await new ConfigRepo(machine).whyIgnored(added));
}

/** As `prepareEdit`, for as many of these as one proof can cover. None may hold a credential. */
export async function prepareTogether(
  workspace: Workspace,
  edits: readonly (readonly [kind: string, rewrite: Rewrite, how: How])[],
): Promise<Together> {
  const request = requester(workspace);
  // A replacement deletes lines too, and so is proved alone.
  const end = edits.findIndex(([, { replaces }]) => replaces);
  if (end === 0) return { count: 1 };
  const requests = edits.slice(0, end < 0 ? undefined : end).map((each) => request(...each));
  const { count, draft } = await draftTogether(workspace.machine, workspace.evaluate, requests);
  return draft && !(await objectionToDraft(workspace, draft)) ? { count, draft } : { count };
}

/** Works out an edit and proves it, writing nothing. Throws `NoEdit` with the reason if it cannot. */
export async function prepareEdit(
  workspace: Workspace,
  kind: string,
  rewrite: Rewrite,
  how: How,
): Promise<Draft> {
  if (holdsCredential(workspace, rewrite))
    throw new NoEdit(`its value looks like a credential; ${SEAL_IT}`);
  const request = requester(workspace)(kind, rewrite, how);
  const draft = rewrite.replaces
    ? await draftReplacement(workspace, rewrite.replaces, request)
    : await draftEdit(workspace.machine, workspace.evaluate, request);
  const objection = await objectionToDraft(workspace, draft);
  if (objection) throw new NoEdit(objection);
  return draft;
}

/** Works out how to take these resources out of the config, writing nothing. */
export function prepareDeletion(
  { machine, evaluate, script }: Workspace,
  request: Omit<DeletionRequest, 'scripts'>,
): Promise<Deletion> {
  return draftDeletion(machine, evaluate, { ...request, scripts: script.scripts() });
}

/** Writes a draft into the repo, having archived what it replaces, as steps that undo knows. */
export async function landEdit(
  workspace: Workspace,
  transaction: Transaction,
  { files }: Pick<Draft, 'files'>,
  acknowledging?: ReadonlyMap<Identity, Claim>,
): Promise<void> {
  // Every write to the repo passes here, so a verb that has not asked the gate lets nothing in.
  await workspace.secrets.learnNamed();
  const [leak] = credentialsIn(workspace, files);
  if (leak) throw new NiwaError('config', leak);

  const { repoFiles } = workspace;
  const byPath = new Map(files.map((file) => [repoFiles.keyOf(file.to), file]));
  const declarations = Array.from(
    byPath,
    ([key, { content, digest, mode, removed }]): Declaration => ({
      kind: repoFiles.kind,
      key,
      ...(removed ? { spec: { absent: true } } : { spec: { mode }, bytes: digest, content }),
    }),
  );
  const [short] = await transaction.make(declarations, {
    overwrites: ({ key, actual }) => actual?.bytes === byPath.get(key)?.replaces,
    acknowledging,
  });
  if (!short) return;
  const changed = { message: `${short.item.key} has changed meanwhile`, remedy: 'Run niwa again.' };
  throw new NiwaError('machine', short.problem ?? changed);
}
