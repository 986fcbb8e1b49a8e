import { ensureFolder, readText } from '@niwa/files';
import { NiwaError, problemOf } from '@niwa/model';
import { split } from 'shlex';
import type { Workspace } from '../workspace.ts';

/** As long as anyone would sit in an editor. */
const EDITOR_SECONDS = 24 * 60 * 60;

function editorWords({ machine }: Workspace): string[] {
  try {
    return split(machine.variable('EDITOR') ?? '');
  } catch (error) {
    throw new NiwaError('usage', {
      message: `EDITOR cannot be read as a command: ${problemOf(error).message}`,
      remedy: 'Close its quotes.',
    });
  }
}

/** The line as the person left it. No text, when the editor fails or is told to give up. */
export async function inEditor(
  workspace: Workspace,
  line: string,
): Promise<{ text?: string; failure?: string }> {
  const { files, paths } = workspace.machine;
  const writer = workspace.writer();
  const [program = 'vi', ...args] = editorWords(workspace);
  const file = `${paths.state}/proposal.luau`;
  ensureFolder(files, writer.files, paths.state, 0o700);
  writer.files.remove(file);
  writer.files.create(file, `${line}\n`, 0o600);
  try {
    const command = { program, args: [...args, file], seconds: EDITOR_SECONDS, foreground: true };
    const { failure } = await writer.run(command);
    return failure ? { failure } : { text: readText(files, file)?.replaceAll('\r\n', '\n').trim() };
  } finally {
    writer.files.remove(file);
  }
}
