import path from 'node:path';
import { removeTree } from '@niwa/files';
import {
  type Attempt,
  lastLines,
  type Machine,
  NiwaError,
  problemOf,
  type Writer,
} from '@niwa/model';

// When a step of a cask fails, brew deletes every app of that cask, those that it has only adopted
// included. So a copy of each waits beside it, where a rename can bring it back.

const COPY_SECONDS = 30 * 60;

/** The copy has this name only while it is whole. */
const copyOf = (file: string): string =>
  path.join(path.dirname(file), `.${path.basename(file)}.niwa-kept`);
/** What has this name is on its way in or out, and is of no worth. */
const scrapOf = (file: string): string => `${copyOf(file)}-scrap`;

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

async function keep(machine: Machine, writer: Writer, file: string): Promise<void> {
  // Only cp carries an app's extended attributes, on which its signature may depend.
  const args = ['-a', file, scrapOf(file)];
  const { failure, stderr } = await writer.run({ program: '/bin/cp', args, seconds: COPY_SECONDS });
  if (failure) {
    throw new NiwaError('machine', {
      message: `${file} could not be copied for safety, so brew was not let at it`,
      output: lastLines(stderr),
      remedy: 'Make room for a copy beside it, or move it away, then run niwa again.',
    });
  }
  await writer.files.sync(filesAndFolders(machine, scrapOf(file)));
  writer.files.rename(scrapOf(file), copyOf(file));
  await writer.files.sync([path.dirname(file)]);
}

function discard(machine: Machine, { files }: Writer, file: string): void {
  files.rename(copyOf(file), scrapOf(file));
  removeTree(machine.files, files, scrapOf(file));
}

/** Brings a file back if brew has deleted any of it. It may be called at any time, and again. */
export function putBack(machine: Machine, writer: Writer, file: string): void {
  const { files } = writer;
  const copy = copyOf(file);
  removeTree(machine.files, files, scrapOf(file));
  if (!machine.files.stat(copy)) return;
  if (isWithin(machine, copy, file)) {
    discard(machine, writer, file);
  } else if (isWithin(machine, file, copy)) {
    if (machine.files.stat(file)) files.rename(file, scrapOf(file));
    files.rename(copy, file);
    removeTree(machine.files, files, scrapOf(file));
  } else {
    // Each has something that the other lacks, so both stay, in plain sight.
    files.rename(copy, `${file}.before-niwa-${machine.now().getTime()}`);
  }
}

function mustPutBack(machine: Machine, writer: Writer, file: string): void {
  try {
    putBack(machine, writer, file);
  } catch (error) {
    throw new NiwaError('machine', {
      message: `${file} could not be put back: ${problemOf(error).message}`,
      remedy: `If it is gone or damaged, move ${copyOf(file)} to its place.`,
    });
  }
}

/**
 * Makes an attempt with a copy of each file in reserve, and puts them back unless it succeeds.
 * The caller records the files first, so that `putBack` can be called after a kill.
 */
export async function withCopies(
  machine: Machine,
  writer: Writer,
  files: readonly string[],
  attempt: () => Promise<Attempt>,
): Promise<Attempt> {
  try {
    for (const file of files) {
      putBack(machine, writer, file);
      await keep(machine, writer, file);
    }
    const result = await attempt();
    if (result.status === 'tried') for (const file of files) discard(machine, writer, file);
    return result;
  } finally {
    for (const file of files) mustPutBack(machine, writer, file);
  }
}
