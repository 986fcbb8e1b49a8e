// Putting a whole file in place as an administrator. niwa stays the user, and hands root single commands.
import {
  type Attempt,
  type Command,
  type Machine,
  NiwaError,
  parentOf,
  type Writer,
} from '@niwa/model';
import { missingFolders } from './folders.ts';
import { type Blueprint, beside, type Placement, sourceChanged } from './placement.ts';
import { changedMeanwhile, ROOT_SECONDS } from './system-file.ts';

type Elevated = (command: Command) => Promise<Attempt>;

const asRoot = (program: string, ...args: string[]): Command => ({
  program,
  args,
  asRoot: true,
  seconds: ROOT_SECONDS,
});

/** Where the user builds what root is to copy. */
export function stagedForRoot({ paths }: Machine): string {
  return `${paths.state}/for-root`;
}

/** Returns the command that takes it from there to `next`. */
function stage(machine: Machine, { files }: Writer, blueprint: Blueprint, next: string): Command {
  const staged = stagedForRoot(machine);
  files.remove(staged);
  if (blueprint.type === 'link') files.link(staged, blueprint.to);
  if (blueprint.type !== 'file') return asRoot('mv', '-f', staged, next);

  const { content, digest, mode, traits } = blueprint;
  if (files.create(staged, content, 0o600) !== digest) throw sourceChanged();
  const own = machine.files.stat(staged);
  // The `install` of macOS carries its source's attributes over.
  if (own && traits) files.setTraits(staged, { ...own, attributes: traits.attributes });
  const owners = traits ? ['-o', String(traits.owner), '-g', String(traits.group)] : [];
  return asRoot('install', ...owners, '-m', mode.toString(8), staged, next);
}

/** As `Placer` does, for a file or a link: the path holds the old or the new at every moment. */
export async function placeAsRoot(
  machine: Machine,
  writer: Writer,
  { path, blueprint, seen }: Placement,
  elevated: Elevated,
): Promise<Attempt> {
  const { files } = machine;
  // `mv` would put the file inside it, even through a link.
  const isFolder = (blueprint ? files.follow(path) : seen)?.type === 'directory';
  if (isFolder || blueprint?.type === 'directory') {
    throw new NiwaError('machine', {
      message: `${machine.abbreviate(path)} is a folder, which niwa does not replace as an administrator`,
      remedy: 'Move it out of the way yourself.',
    });
  }
  const next = beside(path, 'new');
  const folders = blueprint ? missingFolders(files, parentOf(path)) : [];
  const run = async (...commands: Command[]): Promise<Attempt | undefined> => {
    for (const command of commands) {
      const attempt = await elevated(command);
      if (attempt.status !== 'tried') return attempt;
    }
    return undefined;
  };

  try {
    // Even a removal runs a command first, so that the password comes before the last look.
    const short = await run(
      ...(folders.length > 0 ? [asRoot('install', '-d', '-m', '755', ...folders)] : []),
      ...(!blueprint || files.stat(next) ? [asRoot('rm', '-f', next)] : []),
      ...(blueprint ? [stage(machine, writer, blueprint, next)] : []),
    );
    if (short) return 'problem' in short ? { ...short, untouched: true } : short;
  } finally {
    writer.files.remove(stagedForRoot(machine));
  }
  await writer.files.sync([
    ...folders.map(parentOf),
    ...(blueprint?.type === 'file' ? [next] : []),
  ]);

  if (files.stat(path)?.signature !== seen?.signature) {
    await run(asRoot('rm', '-f', next));
    const changed = changedMeanwhile(machine.abbreviate(path));
    return 'problem' in changed ? { ...changed, untouched: true } : changed;
  }
  const short = await run(blueprint ? asRoot('mv', '-f', next, path) : asRoot('rm', '-f', path));
  if (short) await run(asRoot('rm', '-f', next));
  else if (blueprint || seen) await writer.files.sync([parentOf(path)]);
  return short ?? { status: 'tried' };
}

/** In order, and only while they are empty. Returns those that it removed. */
export async function removeFoldersAsRoot(
  { files }: Machine,
  folders: readonly string[],
  elevated: Elevated,
): Promise<string[]> {
  const removed: string[] = [];
  for (const folder of folders) {
    if (files.stat(folder)?.type !== 'directory' || files.list(folder).length > 0) break;
    if ((await elevated(asRoot('rm', '-d', folder))).status !== 'tried') break;
    removed.push(folder);
  }
  return removed;
}
