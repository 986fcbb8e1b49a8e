import { isUtf8 } from 'node:buffer';
import { loadFormatter } from '@niwa/config-edit';
import { NiwaError } from '@niwa/model';
import { openRepo } from './repo.ts';
import type { Workspace } from './workspace.ts';

/** Returns the scripts that changed, and how many there are in all. */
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
    const path = files.realPath(`${paths.config}/${file}`);
    const bytes = files.read(path);
    if (!isUtf8(bytes)) {
      throw new NiwaError('config', {
        message: `${file} is not UTF-8`,
        remedy: 'Save it as UTF-8.',
      });
    }
    const before = Buffer.from(bytes).toString();
    const text = format(file, before);
    return text === before ? [] : { file, path, text };
  });
  for (const { path, text } of changed) await repo.put(path, text);
  return { formatted: changed.map(({ file }) => file), scripts: scripts.length };
}
