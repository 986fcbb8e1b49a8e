import { isUtf8 } from 'node:buffer';
import { editedFile, loadFormatter } from '@niwa/config-edit';
import { sha256 } from '@niwa/files';
import { NiwaError } from '@niwa/model';
import { openRepo } from './repo.ts';
import type { Workspace } from './workspace.ts';

/** Formats every script, as one entry for undo. Returns the scripts that changed, and how many there are in all. */
export async function formatScripts(
  workspace: Workspace,
): Promise<{ formatted: string[]; scripts: number }> {
  const { files, paths } = workspace.machine;
  const repo = await openRepo(workspace);
  const format = await loadFormatter();

  // Every file is formatted before any is written, so that a mistake in one changes nothing.
  const scripts = workspace.script.scripts();
  const changed = scripts.flatMap((file) => {
    workspace.script.source(file);
    const bytes = files.read(`${paths.config}/${file}`);
    if (!isUtf8(bytes)) {
      throw new NiwaError('config', {
        message: `${file} is not UTF-8`,
        remedy: 'Save it as UTF-8.',
      });
    }
    const before = Buffer.from(bytes).toString();
    const text = format(file, before);
    return text === before
      ? []
      : { ...editedFile(workspace.machine, file, text), replaces: sha256(bytes) };
  });
  if (changed.length > 0) await repo.write('fmt', changed);
  return { formatted: changed.map(({ to }) => to), scripts: scripts.length };
}
