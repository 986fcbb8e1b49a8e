import { editedFile } from '@niwa/config-edit';
import { NiwaError } from '@niwa/model';
import type { App } from '../app.ts';
import { writeToRepo } from '../pulling/edits.ts';

/** Seals a value from the terminal or standard input into the repo, and returns the file's name. */
export async function addSecret(
  app: App,
  [name = '', ...others]: readonly string[],
): Promise<string> {
  if (others.length > 0) {
    throw new NiwaError('usage', {
      message: 'niwa add secret takes one name, and asks for the value',
      remedy: 'If the value was on that command line, it is now in your shell history.',
    });
  }
  if (!/^[^/\0\n.-][^/\0\n]*$/.test(name) || name.toLowerCase() === 'seal-key') {
    throw new NiwaError('usage', {
      message: `"${name}" cannot be a secret's name`,
      remedy: 'Use one such as "github-token".',
    });
  }
  app.script.scripts();
  const value = await app.terminal.askHidden(`The value of ${name}:`, { all: true });
  const { file, content } = await app.secrets.sealSecret(name, value, app.writer());
  await writeToRepo(app, [editedFile(app.machine, file, content)], 'add');
  return file;
}
