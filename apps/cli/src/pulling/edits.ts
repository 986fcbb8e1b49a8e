import { type Draft, draftEdit, NoEdit } from '@niwa/config-edit';
import { formatIdentity } from '@niwa/identity';
import {
  type Claim,
  type Declaration,
  type Diagnostic,
  holds,
  type Identity,
  NiwaError,
  type Rewrite,
} from '@niwa/model';
import type { Desk } from '@niwa/reconcile';
import { scanFile, scanForCredentials } from '@niwa/secrets';
import type { App } from '../app.ts';

/** Only what an edit brings in is scanned: what was in the repo before is `check`'s to report. */
function credentialsIn({ machine }: App, { files }: Draft): Diagnostic[] {
  return files.flatMap(({ to, content }) => {
    if (typeof content === 'object' && 'copyOf' in content) {
      return scanFile(machine, content.copyOf, machine.abbreviate(content.copyOf));
    }
    const found = scanForCredentials(to, Buffer.from(content));
    return found.slice(scanFile(machine, `${machine.paths.config}/${to}`, to).length);
  });
}

/** Works out an edit and proves it, writing nothing. Throws `NoEdit` with the reason if it cannot. */
export async function prepareEdit(
  app: App,
  kind: string,
  rewrite: Rewrite,
  how: { declared: boolean; text?: string },
): Promise<Draft> {
  const provider = app.kinds.get(kind);
  const familyOf = (key: string): string => provider.family?.(key) ?? kind;
  const families = new Set([...rewrite.declares.keys()].map(familyOf));
  // A person who rewrote the line may have chosen another value.
  const isRight = (key: string, state: Claim) => (winner: Declaration) =>
    how.text !== undefined || holds(provider, winner, state, { key });

  const draft = await draftEdit(app.machine, app.evaluate, {
    ...rewrite,
    ...how,
    intended: new Map(
      Array.from(rewrite.declares, ([key, state]) => [
        formatIdentity(kind, key),
        isRight(key, state),
      ]),
    ),
    isKin: (declaration) => declaration.kind === kind && families.has(familyOf(declaration.key)),
  });
  const [credential] = credentialsIn(app, draft);
  if (credential)
    throw new NoEdit(`${credential.message} (if it is not, mark the line "niwa:allow")`);
  return draft;
}

/** Writes a draft into the repo, having archived what it replaces, as steps that undo knows. */
export async function landEdit(
  { machine, repoKind }: App,
  desk: Desk,
  { files }: Draft,
  acknowledging?: ReadonlyMap<Identity, Claim>,
): Promise<void> {
  const byPath = new Map(
    files.map((file) => [machine.files.realPath(`${machine.paths.config}/${file.to}`), file]),
  );
  const declarations = Array.from(byPath, ([key, { content, digest, mode }]) => ({
    kind: repoKind,
    key,
    spec: { mode },
    bytes: digest,
    content,
  }));
  const [short] = await desk.make(declarations, {
    overwrites: ({ key, actual }) => actual?.bytes === byPath.get(key)?.replaces,
    acknowledging,
  });
  if (!short) return;
  const changed = { message: `${short.item.key} has changed meanwhile`, remedy: 'Run niwa again.' };
  throw new NiwaError('machine', short.problem ?? changed);
}
