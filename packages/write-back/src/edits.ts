import {
  type Deletion,
  type DeletionRequest,
  type Draft,
  draftDeletion,
  draftEdit,
  type EditRequest,
  NoEdit,
} from '@niwa/config-edit';
import { formatIdentity } from '@niwa/identity';
import {
  type Claim,
  type Declaration,
  holds,
  type Identity,
  NiwaError,
  type Rewrite,
} from '@niwa/model';
import type { Transaction } from '@niwa/reconcile/engine';
import { holdsCredential, objectionTo } from './credentials.ts';
import type { Workspace } from './workspace.ts';

/** Works out an edit and proves it, writing nothing. Throws `NoEdit` with the reason if it cannot. */
export async function prepareEdit(
  workspace: Workspace,
  kind: string,
  rewrite: Rewrite,
  how: Pick<EditRequest, 'declared' | 'text' | 'movesSharers'>,
): Promise<Draft> {
  if (holdsCredential(rewrite)) throw new NoEdit('its value looks like a credential');
  const own = workspace.kinds.get(kind);
  const familyOf = (of: { kind: string; key: string }): string =>
    workspace.kinds.find(of.kind)?.pull?.family?.(of.key) ?? of.kind;
  const families = new Set([...rewrite.declares.keys()].map((key) => familyOf({ kind, key })));
  // A person who rewrote the line may have chosen another value.
  const isRight = (key: string, state: Claim) => (winner: Declaration) =>
    how.text !== undefined || holds(own, winner, state, { key });

  const draft = await draftEdit(workspace.machine, workspace.evaluate, {
    ...rewrite,
    ...how,
    destination: workspace.destination,
    intended: new Map(
      Array.from(rewrite.declares, ([key, state]) => [
        formatIdentity(kind, key),
        isRight(key, state),
      ]),
    ),
    isKin: (declaration) => families.has(familyOf(declaration)),
  });
  const objection = objectionTo(workspace, draft.files);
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
  { repoFiles }: Workspace,
  transaction: Transaction,
  { files }: Pick<Draft, 'files'>,
  acknowledging?: ReadonlyMap<Identity, Claim>,
): Promise<void> {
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
