// Stages the work tree in the scratch index. The work tree, its index and its branch stay as they are.
import { below } from '@niwa/model';
import { isContent } from '../git-status.ts';
import { caseRenames } from './case-renames.ts';
import { convertedFiles, type OnIndex, stageExactBytes } from './conversions.ts';
import { type Git, nulJoined } from './git-runner.ts';
import { type OverlookedBy, overlookedFiles, stageExecuteBits } from './overlooked.ts';
import type { BranchStatus } from './readiness.ts';
import { NO_HOOKS, type Scratch } from './scratch.ts';

const WITHOUT_LFS = ['process=', 'clean=', 'required=false'].flatMap((setting) => [
  '-c',
  `filter.lfs.${setting}`,
]);

export interface WorkTreeSnapshot {
  readonly tree: string;
  /** The files of which a checkout has other bytes, each with the attributes that cause it. */
  readonly altered: ReadonlyMap<string, readonly string[]>;
  /** The files that differ from the tree without git's reporting it, each with the cause. */
  readonly overlooked: ReadonlyMap<string, OverlookedBy>;
}

/** Starts the scratch index as a copy of the real one. */
async function copyIndex(git: Git, scratch: Scratch, flags: readonly string[]): Promise<OnIndex> {
  const run: OnIndex = (args, input) =>
    git.change('gather the changes', ['-c', 'core.splitIndex=false', ...flags, ...args], {
      env: { GIT_INDEX_FILE: scratch.index },
      input,
    });
  git.writer.files.remove(scratch.index);
  if (git.machine.files.stat(scratch.realIndex)) {
    git.writer.files.create(scratch.index, { copyOf: scratch.realIndex }, 0o600);
    // A copy is newer than its files, so git would trust times that hide an edit. This drops them.
    await run(['read-tree', await run(['write-tree'])]);
  }
  return run;
}

/** A submodule counts only as it is staged: one that lags behind would undo another machine's move. */
const unstagedFiles = ({ entries }: BranchStatus): string[] =>
  entries.flatMap(({ file, unstaged, submodule }) =>
    unstaged && !submodule && isContent(file) ? file : [],
  );

const stage = (run: OnIndex, files: readonly string[]): Promise<string> =>
  run(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], nulJoined(files));

/** The tree of what the person has staged. */
export async function stagedTree(git: Git, scratch: Scratch): Promise<string> {
  return (await copyIndex(git, scratch, NO_HOOKS))(['write-tree']);
}

/** A tree for the credential gate to read, made without a copy of anything in Git LFS's store. */
export async function treeToScan(git: Git, scratch: Scratch, found: BranchStatus): Promise<string> {
  const run = await copyIndex(git, scratch, [...NO_HOOKS, ...WITHOUT_LFS]);
  await stage(run, unstagedFiles(found));
  return run(['write-tree']);
}

/**
 * The tree that `git add --all` would make, less stamps, with each file's bytes as they are saved, and
 * the execute bit that each of the config's `sources` has.
 */
export async function snapshot(
  git: Git,
  scratch: Scratch,
  found: BranchStatus,
  sources: () => Promise<readonly string[]>,
): Promise<WorkTreeSnapshot> {
  const changed = unstagedFiles(found);
  const converted = (await convertedFiles(git, changed)).filter(isContent);
  const run = await copyIndex(git, scratch, NO_HOOKS);
  const overlooked = await overlookedFiles(git, run);
  const isLeftAlone = (file: string): boolean => overlooked.has(file);
  await stage(
    run,
    [...changed, ...converted].filter((file) => !isLeftAlone(file)),
  );
  for (const [old, next] of await caseRenames(git)) {
    if (isLeftAlone(old)) continue;
    await run(['update-index', '--force-remove', '--', old]);
    await stage(run, [next]);
  }
  const altered = await stageExactBytes(git, run, `${scratch.tree}.files`, isLeftAlone);
  const isSource = async (file: string): Promise<boolean> =>
    !isLeftAlone(file) && (await sources()).some((source) => below(source, file) !== undefined);
  for (const file of await stageExecuteBits(git, run, isSource))
    if (!isLeftAlone(file)) overlooked.set(file, 'core.fileMode');
  return { tree: await run(['write-tree']), altered, overlooked };
}
