import { ensureFolder, replaceFile } from '@niwa/files';
import { NiwaError } from '@niwa/model';
import type { App } from '../app.ts';

/** Gives this machine a tag or takes one away, if one is named, and returns those that it has. */
export async function tag(app: App, name?: string, remove = false): Promise<readonly string[]> {
  const { facts, files, paths } = app.machine;
  if (name === undefined ? remove : !/^[\w-]+$/.test(name)) {
    throw new NiwaError('usage', {
      message: 'a tag is a name of letters, digits, "_" and "-"',
      remedy: 'For example: niwa tag work',
    });
  }
  if (name !== undefined) {
    const tags = [
      ...facts.tags().filter((each) => each !== name),
      ...(remove ? [] : [name]),
    ].sort();
    const writer = app.writer();
    ensureFolder(files, writer.files, paths.state, 0o700);
    await replaceFile(
      writer.files,
      `${paths.state}/tags`,
      tags.map((each) => `${each}\n`).join(''),
      0o600,
    );
  }
  return facts.tags();
}
