// The gate that keeps whatever looks like a credential out of the repo.
import { renderStatement } from '@niwa/config-edit';
import { readText } from '@niwa/files';
import { type Copy, type Diagnostic, type Rewrite, scalarsIn } from '@niwa/model';
import { scanFile, scanForCredentials } from '@niwa/secrets';
import type { Workspace } from './workspace.ts';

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
function credentialsIn({ machine, secrets }: Workspace, files: readonly Copy[]): Diagnostic[] {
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

/** Why these files must stay out of the repo, if they must. */
export function objectionTo(workspace: Workspace, files: readonly Copy[]): string | undefined {
  const [credential] = credentialsIn(workspace, files);
  return credential && `${credential.message}. ${credential.remedy}`;
}
