import { removeTree, replaceFile } from '@niwa/files';
import { personalCopies } from '@niwa/journal';
import { below, NiwaError, type Writer } from '@niwa/model';
import { transact } from '@niwa/reconcile/engine';
import type { App } from '../app.ts';
import { ownInstall, type Running } from '../own-install.ts';
import { Watcher } from '../watcher.ts';
import { count } from '../words.ts';

export interface UninstallRequest extends Running {
  /** Also deletes the journal and the archive. */
  readonly purge?: boolean;
  readonly yes?: boolean;
  /** Asks a person, naming some of the copies that would be lost. Throw to call it off. */
  readonly confirm?: (situation: string, copies: readonly string[]) => Promise<void>;
}

/** The installer of niwa 0.1 marked its line in `.zshrc` with this. */
const MARK = '# added by niwa';

async function unmark({ machine }: App, writer: Writer): Promise<string[]> {
  const { files, paths, sandbox, variable } = machine;
  const path = files.realPath(
    `${(sandbox ? undefined : variable('ZDOTDIR')) ?? paths.home}/.zshrc`,
  );
  const stat = files.stat(path);
  const lines =
    stat?.type === 'file'
      ? Buffer.from(files.read(path))
          .toString('latin1')
          .split(/(?<=\n)/)
      : [];
  const kept = lines.filter((line) => !line.trimEnd().endsWith(MARK));
  if (!stat || kept.length === lines.length) return [];
  if (below(files.realPath(paths.config), path) !== undefined) {
    return [
      `${machine.abbreviate(path)} is in your config, so its line marked "${MARK}" is left to you.`,
    ];
  }
  await replaceFile(writer.files, path, Buffer.from(kept.join(''), 'latin1'), stat.mode);
  return [`Took niwa's line out of ${machine.abbreviate(path)}.`];
}

const COPIES_NAMED = 8;

/** The archive may hold the only copy of what a person wrote. */
async function consentToPurge(
  { machine }: App,
  { yes, confirm }: UninstallRequest,
): Promise<string[]> {
  const copies = personalCopies(machine);
  if (copies.length === 0) return [];
  const what = `${count(copies.length, 'version')} of your own files and settings`;
  const listed = copies.slice(0, COPIES_NAMED).map(machine.abbreviate);
  if (!yes && !confirm) {
    throw new NiwaError('usage', {
      message: `--purge would delete ${what}, which may exist nowhere else; nothing was changed`,
      output: listed.join('\n'),
      remedy: 'Copy out what you want to keep, then add --yes.',
    });
  }
  if (!yes) await confirm?.(`The archive holds ${what}, which may exist nowhere else`, listed);
  return [`The archive held ${what}.`];
}

/** The sealing key stays: without it the repo's secrets could never be opened again. */
function purge({ machine }: App, writer: Writer): string[] {
  const { files, paths } = machine;
  const isKey = (name: string): boolean => name.startsWith('seal.key');
  const names = files.list(paths.state).map(({ name }) => name);
  for (const name of names.filter((each) => !isKey(each)))
    removeTree(files, writer.files, `${paths.state}/${name}`);
  const state = machine.abbreviate(paths.state);
  const gone = writer.files.removeDirectory(paths.state);
  return [
    `Deleted the journal and the archive in ${state}.`,
    ...(gone ? [] : [`${state}/seal.key opens your secrets, so deleting it is left to you.`]),
  ];
}

/** Returns notes on what was removed, and what stays. */
export async function uninstall(app: App, request: UninstallRequest): Promise<string[]> {
  const { files, paths, abbreviate } = app.machine;
  const writer = app.writer();
  const { value: notes } = await transact(app, writer, {}, async () => {
    const purged = request.purge ? await consentToPurge(app, request) : [];
    const watcher = new Watcher(app.machine);
    const had = watcher.installed;
    const problem = had ? await watcher.remove(writer) : undefined;
    // Releases that needed their folders stay, as the programs in ~/.local/bin lead there.
    for (const path of [`${paths.data}/niwa/types`, `${paths.data}/niwa/modules`, paths.cache])
      removeTree(files, writer.files, path);
    if (files.stat(`${paths.data}/niwa`)) writer.files.removeDirectory(`${paths.data}/niwa`);
    return [
      ...(had
        ? [
            problem
              ? `Deleted the watcher, but ${problem.message}. ${problem.remedy}`
              : 'Removed the watcher.',
          ]
        : []),
      'Removed the types, the shared modules and the cache.',
      ...(await unmark(app, writer)),
      ...purged,
    ];
  });
  notes.push(
    ...(request.purge
      ? purge(app, writer)
      : [`The journal and the archive stay in ${abbreviate(paths.state)}; --purge deletes them.`]),
  );
  const left = 'Your config, and all that it applied, is as it was.';
  const own = ownInstall(app.machine, request);
  if (!own) return [...notes, `${left} The last step is: npm uninstall -g niwa`];
  if (files.realPath(own.link) === files.realPath(own.command)) writer.files.remove(own.link);
  removeTree(files, writer.files, own.folder);
  notes.push(`Removed niwa itself from ${abbreviate(own.folder)}.`, left);
  if (files.stat(`${own.link}.before`))
    notes.push(`The niwa that you had earlier is still at ${abbreviate(own.link)}.before.`);
  return notes;
}
