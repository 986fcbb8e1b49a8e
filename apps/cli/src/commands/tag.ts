import { ensureFolder, replaceFile } from '@niwa/files';
import { NiwaError } from '@niwa/model';
import { createApp } from '../app.ts';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import type { Terminal } from '../ui/terminal.ts';

export interface TagFlags extends GlobalFlags {
  readonly name?: string;
  readonly remove?: boolean;
}

export async function run(flags: TagFlags, terminal: Terminal): Promise<ExitCode> {
  const app = createApp(flags, terminal);
  const { facts, files, paths } = app.machine;
  const { name, remove } = flags;
  if (name === undefined ? remove : !/^[\w-]+$/.test(name)) {
    throw new NiwaError('usage', {
      message: 'a tag is a name of letters, digits, "_" and "-"',
      remedy: 'For example: niwa tag work',
    });
  }
  if (name !== undefined) {
    const tags = [...facts.tags().filter((tag) => tag !== name), ...(remove ? [] : [name])].sort();
    const writer = app.writer();
    ensureFolder(files, writer.files, paths.state, 0o700);
    await replaceFile(
      writer.files,
      `${paths.state}/tags`,
      tags.map((tag) => `${tag}\n`).join(''),
      0o600,
    );
  }
  const tags = facts.tags();
  if (flags.json) terminal.json({ tags });
  else terminal.print(tags.length > 0 ? tags : ['This machine has no tags.']);
  return EXIT.ok;
}
