import { ensureFolder, readText } from '@niwa/files';
import { runEditor } from '../editor.ts';
import type { Workspace } from '../workspace.ts';

/** The line as the person left it. No text, when the editor fails or is told to give up. */
export async function inEditor(
  workspace: Workspace,
  line: string,
): Promise<{ text?: string; failure?: string }> {
  const { files, paths } = workspace.machine;
  const writer = workspace.writer();
  const file = `${paths.state}/proposal.luau`;
  ensureFolder(files, writer.files, paths.state, 0o700);
  writer.files.remove(file);
  writer.files.create(file, `${line}\n`, 0o600);
  try {
    const failure = await runEditor(workspace, file);
    return failure ? { failure } : { text: readText(files, file)?.replaceAll('\r\n', '\n').trim() };
  } finally {
    writer.files.remove(file);
  }
}
