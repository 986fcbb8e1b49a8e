import { type Draft, draftEdit, NoEdit, renderStatement } from '@niwa/config-edit';
import { readText } from '@niwa/files';
import { formatIdentity } from '@niwa/identity';
import {
  type Claim,
  type Copy,
  type Declaration,
  type Diagnostic,
  holds,
  type Identity,
  NiwaError,
  type Resource,
  type Rewrite,
  scalarsIn,
} from '@niwa/model';
import { repoKey } from '@niwa/probes-fs';
import { type Transaction, transact } from '@niwa/reconcile/engine';
import { scanFile, scanForCredentials } from '@niwa/secrets';
import type { App } from '../app.ts';
import { ConfigRepo } from '../git.ts';

export function looksLikeCredential(text: string): boolean {
  return scanForCredentials('', Buffer.from(text)).length > 0;
}

/** A statement gives its values their names. Each is also scanned alone: quoted, a whole file is one line. */
export function holdsCredential({ forms }: Pick<Rewrite, 'forms'>): boolean {
  const texts = forms.flatMap((form) => [
    renderStatement(form),
    ...scalarsIn([form.args, form.fields ?? {}]),
  ]);
  return texts.some((text) => typeof text === 'string' && looksLikeCredential(text));
}

/** Only the lines that an edit brings in: what was in the repo before is `check`'s to report. */
function credentialsIn({ machine, secrets }: App, files: readonly Copy[]): Diagnostic[] {
  return files.flatMap(({ to, content }) => {
    if (secrets.exemptions.covers(to)) return [];
    if (typeof content === 'object' && 'copyOf' in content) {
      return scanFile(machine, content.copyOf, machine.abbreviate(content.copyOf), to);
    }
    const old = new Set(readText(machine.files, `${machine.paths.config}/${to}`)?.split('\n'));
    const lines = new TextDecoder().decode(Buffer.from(content)).split('\n');
    return scanForCredentials(to, Buffer.from(content)).filter(
      ({ location }) => !old.has(lines[(location?.line ?? 0) - 1] ?? ''),
    );
  });
}

/** Works out an edit and proves it, writing nothing. Throws `NoEdit` with the reason if it cannot. */
export async function prepareEdit(
  app: App,
  kind: string,
  rewrite: Rewrite,
  how: { declared: readonly Resource[]; text?: string },
): Promise<Draft> {
  if (holdsCredential(rewrite)) throw new NoEdit('its value looks like a credential');
  const provider = app.kinds.get(kind);
  const familyOf = (of: { kind: string; key: string }): string =>
    app.kinds.find(of.kind)?.pull?.family?.(of.key) ?? of.kind;
  const families = new Set([...rewrite.declares.keys()].map((key) => familyOf({ kind, key })));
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
    isKin: (declaration) => families.has(familyOf(declaration)),
  });
  const objection = objectionTo(app, draft.files);
  if (objection) throw new NoEdit(objection);
  return draft;
}

/** Why these files must stay out of the repo, if they must. */
export function objectionTo(app: App, files: readonly Copy[]): string | undefined {
  const [credential] = credentialsIn(app, files);
  return credential && `${credential.message}. ${credential.remedy}`;
}

/** Writes whole files into the repo, as one entry of their own. */
export async function writeToRepo(app: App, files: Draft['files'], verb: string): Promise<void> {
  await new ConfigRepo(app.machine).refuseMidMerge();
  await transact(app, app.writer(), { verb }, (transaction) =>
    landEdit(app, transaction, { files }),
  );
}

/** Writes a draft into the repo, having archived what it replaces, as steps that undo knows. */
export async function landEdit(
  { machine, repoKind }: App,
  transaction: Transaction,
  { files }: Pick<Draft, 'files'>,
  acknowledging?: ReadonlyMap<Identity, Claim>,
): Promise<void> {
  const byPath = new Map(files.map((file) => [repoKey(machine, file.to), file]));
  const declarations = Array.from(byPath, ([key, { content, digest, mode }]) => ({
    kind: repoKind,
    key,
    spec: { mode },
    bytes: digest,
    content,
  }));
  const [short] = await transaction.make(declarations, {
    overwrites: ({ key, actual }) => actual?.bytes === byPath.get(key)?.replaces,
    acknowledging,
  });
  if (!short) return;
  const changed = { message: `${short.item.key} has changed meanwhile`, remedy: 'Run niwa again.' };
  throw new NiwaError('machine', short.problem ?? changed);
}
