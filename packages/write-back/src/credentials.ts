// Asks the gate about an edit, before it reaches the config repo.
import { renderStatement } from '@niwa/config-edit';
import { type Copy, type Diagnostic, isFileCopy, type Rewrite, scalarsIn } from '@niwa/model';
import type { Workspace } from './workspace.ts';

/** A statement gives its values their names. Each is also scanned alone: quoted, a whole file is one line. */
export function holdsCredential({ scan }: Workspace, { forms }: Pick<Rewrite, 'forms'>): boolean {
  const texts = forms.flatMap((form) => [
    renderStatement(form),
    ...scalarsIn([form.args, form.fields ?? {}]),
  ]);
  return texts.some((text) => typeof text === 'string' && scan.lines(Buffer.from(text)).length > 0);
}

/** An edit is judged as it is drafted and again as it lands, and a large file is read only once for that. */
const passed = new WeakSet<object>();

/** Only what an edit brings in: what was in the repo before is `check`'s to report. */
export function credentialsIn({ machine, scan }: Workspace, files: readonly Copy[]): Diagnostic[] {
  return files.flatMap((copy) => {
    const { to: file, content, removed } = copy;
    if (removed || passed.has(copy)) return [];
    const copyOf = `${machine.paths.config}/${file}`;
    const isCopy = isFileCopy(content);
    const called = isCopy ? machine.abbreviate(content.copyOf) : file;
    const before = machine.files.follow(copyOf)?.type === 'file' ? [{ copyOf }] : [];
    const found = scan.suspicions({ file, content, called, before });
    if (found.length === 0) passed.add(copy);
    return found;
  });
}

/** Why these files must stay out of the repo, if they must. */
export function objectionTo(workspace: Workspace, files: readonly Copy[]): string | undefined {
  const [credential] = credentialsIn(workspace, files);
  return credential && `${credential.message}. ${credential.remedy}`;
}
