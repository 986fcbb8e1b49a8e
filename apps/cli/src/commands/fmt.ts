import { isUtf8 } from 'node:buffer';
import { loadFormatter } from '@niwa/config-edit';
import { replaceFile } from '@niwa/files';
import { NiwaError } from '@niwa/model';
import { createApp } from '../app.ts';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { ConfigRepo } from '../git.ts';
import type { Terminal } from '../ui/terminal.ts';
import { count } from '../ui/text.ts';

export async function run(flags: GlobalFlags, terminal: Terminal): Promise<ExitCode> {
  const app = createApp(flags, terminal);
  const { files, paths } = app.machine;
  await new ConfigRepo(app.machine).refuseMidMerge();
  const format = await loadFormatter();

  // Every file is formatted before any is written, so that a mistake in one changes nothing.
  const scripts = app.script.scripts();
  const changed = scripts.flatMap((file) => {
    app.script.source(file);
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
  const writer = app.writer();
  for (const { path, text } of changed) {
    await replaceFile(writer.files, path, text, files.stat(path)?.mode ?? 0o644);
  }

  const formatted = changed.map(({ file }) => file);
  if (flags.json) terminal.json({ formatted, ok: true });
  else
    terminal.print([
      ...formatted,
      `Formatted ${formatted.length} of ${count(scripts.length, 'file')}.`,
    ]);
  return EXIT.ok;
}
