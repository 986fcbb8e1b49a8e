// What is inside submodules, which a commit names only by their own commits.
import { type Git, gitError, nulSplit } from './git-runner.ts';
import { type FileChange, SUBMODULE_MODE } from './objects.ts';
import { NO_HOOKS, type Scratch } from './scratch.ts';

const UPDATE = ['submodule', 'update', '--init', '--recursive'];

export const movedSubmodules = (changes: readonly FileChange[]): string[] =>
  changes.flatMap(({ file, mode, after }) => (after && mode === SUBMODULE_MODE ? file : []));

const updateArgs = (submodules: readonly string[]): string[] => [
  '--literal-pathspecs',
  ...UPDATE,
  '--quiet',
  '--checkout',
  '--',
  ...submodules,
];

/** Brings these submodules of the work tree to the commits that HEAD names. */
export async function updateSubmodules(git: Git, submodules: readonly string[]): Promise<void> {
  if (submodules.length === 0) return;
  const updated = await git.attempt(updateArgs(submodules), { waits: true });
  if (!updated.failure) return;
  const remedy = `Run \`git ${UPDATE.join(' ')}\` in ${git.where}, then \`niwa sync\` again.`;
  throw gitError('update the submodules', updated, remedy);
}

/** Clones these submodules into the scratch copy, so that they can be loaded and shown before a yes. */
export async function previewSubmodules(
  git: Git,
  scratch: Scratch,
  submodules: readonly string[],
): Promise<void> {
  if (submodules.length === 0) return;
  const registered = async (): Promise<string[]> => {
    const pattern = String.raw`^submodule\..*\.url$`;
    const { stdout } = await git.ask([
      'config',
      '--local',
      '-z',
      '--name-only',
      '--get-regexp',
      pattern,
    ]);
    return nulSplit(stdout).map((name) => name.slice(0, -'.url'.length));
  };
  const before = await registered();
  const how = { at: scratch.tree, waits: true };
  const fetched = await git.attempt([...NO_HOOKS, ...updateArgs(submodules)], how);
  // The scratch copy shares the repo's settings, where an address that is then declined must not stay.
  for (const section of (await registered()).filter((each) => !before.includes(each)))
    await git.change('tidy up', ['config', '--local', '--remove-section', section]);
  if (fetched.failure)
    throw gitError(
      'fetch the incoming submodules',
      fetched,
      'Run `niwa sync` again once they can be reached.',
    );
}

/** The tracked files of the submodule that is checked out at `root`/`submodule`, from `root`. */
export async function filesOfSubmodule(
  git: Git,
  root: string,
  submodule: string,
): Promise<string[]> {
  const at = `${root}/${submodule}`;
  if (!git.machine.files.stat(`${at}/.git`)) return [];
  const listing = await git.read(['ls-files', '-z', '--recurse-submodules'], { at });
  return nulSplit(listing).map((file) => `${submodule}/${file}`);
}

/** Every path of a recursive clone of `commit`. The `moved` submodules are in the scratch copy. */
export async function pathsOfClone(
  git: Git,
  scratch: Scratch,
  commit: string,
  moved: readonly string[],
): Promise<string[]> {
  const paths: string[][] = [];
  for (const record of nulSplit(await git.read(['ls-tree', '-r', '-z', commit]))) {
    const file = record.slice(record.indexOf('\t') + 1);
    const root = moved.includes(file) ? scratch.tree : git.machine.paths.config;
    paths.push(
      [file],
      record.startsWith(SUBMODULE_MODE) ? await filesOfSubmodule(git, root, file) : [],
    );
  }
  return paths.flat();
}
