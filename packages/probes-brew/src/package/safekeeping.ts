// Copies of apps in the archive, and the ways back from there. Each function may be called again after a kill.
import path from 'node:path';
import { ensureFolder, removeTree } from '@niwa/files';
import {
  lastLines,
  type Machine,
  NiwaError,
  problemOf,
  systemCode,
  type Writer,
} from '@niwa/model';
import type { AppCopy } from './effects.ts';

const COPY_SECONDS = 30 * 60;

/** Where niwa 0.3.0 kept a file's copy. */
export const besideOf = (file: string): string =>
  path.join(path.dirname(file), `.${path.basename(file)}.niwa-kept`);
/** What has one of these names is on its way in or out, and is of no worth. */
const incoming = (file: string): string => `${besideOf(file)}-new`;
const outgoing = (file: string): string => `${besideOf(file)}-scrap`;

function filesAndFolders(machine: Machine, file: string): string[] {
  const type = machine.files.stat(file)?.type;
  if (type !== 'directory') return type === 'file' ? [file] : [];
  const inside = machine.files.list(file).map(({ name }) => `${file}/${name}`);
  return [file, ...inside.flatMap((each) => filesAndFolders(machine, each))];
}

/** Whether `whole` has everything that `part` has. */
function isWithin(machine: Machine, part: string, whole: string): boolean {
  const { files } = machine;
  const type = files.stat(part)?.type;
  if (type === undefined) return true;
  if (type !== files.stat(whole)?.type) return false;
  if (type === 'link') return files.readLink(part) === files.readLink(whole);
  if (type === 'file') return files.digest(part) === files.digest(whole);
  return files
    .list(part)
    .every(({ name }) => isWithin(machine, `${part}/${name}`, `${whole}/${name}`));
}

export function hasCopy(machine: Machine, { copy }: AppCopy): boolean {
  return !!machine.files.stat(machine.locate(copy));
}

/** The copy gets its name only once it is whole and synced. */
async function copyWhole(
  machine: Machine,
  writer: Writer,
  from: string,
  to: string,
): Promise<void> {
  // Only cp carries an app's extended attributes, on which its signature may depend.
  const args = ['-a', from, incoming(to)];
  const { failure, stderr } = await writer.run({ program: '/bin/cp', args, seconds: COPY_SECONDS });
  if (failure) {
    removeTree(machine.files, writer.files, incoming(to));
    throw new NiwaError('machine', {
      message: `${from} could not be copied, so it was left as it is`,
      output: lastLines(stderr),
      remedy: 'Make room for a copy of it, or move it away, then run niwa again.',
    });
  }
  await writer.files.sync(filesAndFolders(machine, incoming(to)));
  writer.files.rename(incoming(to), to);
  await writer.files.sync([path.dirname(to)]);
}

export async function keep(
  machine: Machine,
  writer: Writer,
  { file, copy }: AppCopy,
): Promise<void> {
  const to = machine.locate(copy);
  await writer.files.sync(ensureFolder(machine.files, writer.files, path.dirname(to), 0o700));
  await copyWhole(machine, writer, file, to);
}

function clearScraps(machine: Machine, { files }: Writer, { file, copy }: AppCopy): void {
  const kept = machine.locate(copy);
  for (const scrap of [file, kept].flatMap((each) => [incoming(each), outgoing(each)]))
    if (machine.files.stat(scrap)) removeTree(machine.files, files, scrap);
  const isInArchive = path.dirname(kept) !== path.dirname(file);
  if (isInArchive && machine.files.stat(path.dirname(kept)))
    files.removeDirectory(path.dirname(kept));
}

/** Moves the copy to `to`, in place of anything there, and gives it back to its owner. */
async function moveOut(
  machine: Machine,
  writer: Writer,
  { copy, owner }: AppCopy,
  to: string,
): Promise<void> {
  const { files } = writer;
  const from = machine.locate(copy);
  if (machine.files.stat(to)) files.rename(to, outgoing(to));
  try {
    files.rename(from, to);
    await files.sync([path.dirname(to)]);
  } catch (error) {
    if (systemCode(error) !== 'EXDEV') throw error;
    await copyWhole(machine, writer, from, to);
    files.rename(from, outgoing(from));
  }
  // Without an administrator's rights the app is back all the same, and is the person's.
  if (owner && !owner.startsWith(`${machine.files.stat(to)?.owner}:`))
    await writer.run({
      program: 'chown',
      args: ['-hR', owner, to],
      seconds: COPY_SECONDS,
      asRoot: true,
    });
}

/** Runs `act` on a copy that is there, with no scraps about before it or after. */
async function withCopy(
  machine: Machine,
  writer: Writer,
  app: AppCopy,
  act: (copy: string) => Promise<void> | void,
): Promise<void> {
  try {
    clearScraps(machine, writer, app);
    if (hasCopy(machine, app)) await act(machine.locate(app.copy));
    clearScraps(machine, writer, app);
  } catch (error) {
    throw new NiwaError('machine', {
      message: `${app.file} could not be put back from ${app.copy}: ${problemOf(error).message}`,
      remedy: 'If it is gone or damaged, move that copy to its place.',
    });
  }
}

/** Deletes the copy if the file still has all of it. */
export function dropIfNeedless(machine: Machine, writer: Writer, app: AppCopy): Promise<void> {
  return withCopy(machine, writer, app, (copy) => {
    if (isWithin(machine, copy, app.file)) writer.files.rename(copy, outgoing(copy));
  });
}

/** Brings a file back if brew has deleted any of it. */
export async function putBack(machine: Machine, writer: Writer, app: AppCopy): Promise<void> {
  const { file } = app;
  await dropIfNeedless(machine, writer, app);
  await withCopy(machine, writer, app, (copy) => {
    // If each has something that the other lacks, both stay, in plain sight.
    const aside = `${file}.before-niwa-${machine.now().getTime()}`;
    return moveOut(machine, writer, app, isWithin(machine, file, copy) ? file : aside);
  });
}

/** Puts the copy in the place of an app that brew has only just installed. */
export function restore(machine: Machine, writer: Writer, app: AppCopy): Promise<void> {
  return withCopy(machine, writer, app, () => moveOut(machine, writer, app, app.file));
}
