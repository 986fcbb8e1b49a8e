// Putting a whole file in place as an administrator. niwa stays the user, and hands root single commands.
import {
  type Attempt,
  type Command,
  type Machine,
  NiwaError,
  parentOf,
  type Writer,
} from '@niwa/model';
import { sha256 } from './digest.ts';
import { missingFolders } from './folders.ts';
import { hardLinkRule } from './hard-links.ts';
import {
  type Blueprint,
  isHardLinked,
  PARTED,
  type Placement,
  SourceChanged,
  temporaryOf,
} from './placement.ts';
import { bytesOf } from './read.ts';
import { beside, changedMeanwhile } from './renaming.ts';

export const ROOT_SECONDS = 60;

export type Elevated = (command: Command) => Promise<Attempt>;

const asRoot = (program: string, ...args: string[]): Command => ({
  program,
  args,
  asRoot: true,
  seconds: ROOT_SECONDS,
});

/** Where the user makes a link for root to take, or an empty file with attributes for root to copy. */
export function stagedForRoot({ paths }: Machine): string {
  return `${paths.state}/for-root`;
}

type FileBlueprint = Extract<Blueprint, { type: 'file' }>;

/** The bytes go to root through a pipe, so that no copy of a secret lies anywhere else. */
function filling({ files }: Machine, path: string, blueprint: FileBlueprint): Command {
  const input = bytesOf(files, blueprint.content);
  if (sha256(input) !== blueprint.digest) throw new SourceChanged();
  return { ...asRoot('dd', `of=${path}`, 'bs=65536'), input };
}

/** The commands that give a file its mode and its time. */
function finishing(machine: Machine, path: string, { mode, modified }: FileBlueprint): Command[] {
  return [
    asRoot('chmod', mode.toString(8).padStart(4, '0'), path),
    ...(modified === undefined ? [] : [asRoot('touch', '-r', stagedForRoot(machine), path)]),
  ];
}

/** Returns the commands that build a file or a link at its temporary name. */
function building(machine: Machine, { files }: Writer, placement: Placement): Command[] {
  const { path, blueprint, seen } = placement;
  const [staged, next] = [stagedForRoot(machine), temporaryOf(placement)];
  files.remove(staged);
  if (blueprint?.type === 'link') files.link(staged, blueprint.to);
  if (blueprint?.type !== 'file')
    return [asRoot('rm', '-f', next), ...(blueprint ? [asRoot('mv', '-f', staged, next)] : [])];

  const { traits, modified } = blueprint;
  files.create(staged, '', 0o600);
  const own = machine.files.stat(staged);
  if (own && traits) files.setTraits(staged, { ...own, attributes: traits.attributes });
  if (modified !== undefined) files.setModified(staged, modified);
  // `cp -a` carries over the owner, the extended attributes and the ACL, on both systems.
  const replaced = seen?.type === 'file' ? seen : undefined;
  const model = replaced ? path : traits?.attributes && staged;
  const owners = traits && `${traits.owner}:${traits.group}`;
  const hasOwners = replaced && owners === `${replaced.owner}:${replaced.group}`;
  return [
    asRoot('install', '-m', '600', '/dev/null', next),
    ...(model ? [asRoot('cp', '-a', model, next)] : []),
    filling(machine, next, blueprint),
    ...(owners && !hasOwners ? [asRoot('chown', owners, next)] : []),
    ...finishing(machine, next, blueprint),
  ];
}

/** As `Placer` does, for a file or a link: the path holds the old or the new at every moment. */
export async function placeAsRoot(
  machine: Machine,
  writer: Writer,
  placement: Placement,
  elevated: Elevated,
): Promise<Attempt> {
  const { files } = machine;
  const { path, blueprint, seen } = placement;
  // `mv` would put the file inside it, even through a link.
  const isFolder = (blueprint ? files.follow(path) : seen)?.type === 'directory';
  if (isFolder || blueprint?.type === 'directory') {
    throw new NiwaError('machine', {
      message: `${machine.abbreviate(path)} is a folder, which niwa does not replace as an administrator`,
      remedy: 'Move it out of the way yourself.',
    });
  }
  const [next, held] = [temporaryOf(placement), beside(path, 'old')];
  const folders = blueprint ? missingFolders(files, parentOf(path)) : [];
  const run = async (...commands: Command[]): Promise<Attempt | undefined> => {
    for (const command of commands) {
      const attempt = await elevated(command);
      if (attempt.status !== 'tried') return attempt;
    }
    return undefined;
  };

  const isUnchanged = (): boolean => files.stat(path)?.signature === seen?.signature;
  const giveUp = async (attempt: Attempt): Promise<Attempt> => {
    if (files.stat(next)) await run(asRoot('rm', '-f', next));
    return 'problem' in attempt ? { ...attempt, untouched: true } : attempt;
  };

  try {
    // Even a removal runs a command first, so that the password comes before the last look.
    const unbuilt = await run(
      ...(folders.length > 0 ? [asRoot('install', '-d', '-m', '755', ...folders)] : []),
      ...building(machine, writer, placement),
    );
    if (unbuilt) return await giveUp(unbuilt);
    await writer.files.sync([
      ...folders.map(parentOf),
      ...(blueprint?.type === 'file' ? [next] : []),
    ]);
    if (!isUnchanged()) return await giveUp(changedMeanwhile(machine.abbreviate(path)));

    const linked =
      blueprint?.type === 'file' &&
      isHardLinked(placement) &&
      hardLinkRule(machine, writer)(path, blueprint.content)
        ? blueprint
        : undefined;
    const unplaced = await run(
      ...(linked ? [asRoot('ln', '-f', path, held)] : []),
      blueprint ? asRoot('mv', '-f', next, path) : asRoot('rm', '-f', path),
    );
    if (unplaced) {
      await run(asRoot('rm', '-f', next, held));
      return unplaced;
    }
    if (blueprint || seen) await writer.files.sync([parentOf(path)]);
    if (!linked) return isHardLinked(placement) ? PARTED : { status: 'tried' };

    // The old file takes the new bytes while it is out of the way, and then its name back.
    const unfilled = await run(filling(machine, held, linked), ...finishing(machine, held, linked));
    if (unfilled) return unfilled;
    await writer.files.sync([held]);
    const unjoined = await run(asRoot('mv', '-f', held, path));
    await writer.files.sync([parentOf(path)]);
    return unjoined ?? { status: 'tried' };
  } finally {
    writer.files.remove(stagedForRoot(machine));
  }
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
