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

const syncArgs = (submodules: readonly string[]): string[] => [
  '--literal-pathspecs',
  'submodule',
  'sync',
  '--quiet',
  '--',
  ...submodules,
];

/** One setting of each submodule, by its section, from the config that `from` selects. */
async function settingsOf(
  git: Git,
  from: readonly string[],
  name: 'url' | 'path',
): Promise<Map<string, string>> {
  const pattern = String.raw`^submodule\..*\.${name}$`;
  const { stdout } = await git.ask(['config', ...from, '-z', '--get-regexp', pattern]);
  return new Map(
    nulSplit(stdout).map((record) => {
      const end = record.indexOf('\n');
      return [record.slice(0, end - name.length - 1), record.slice(end + 1)];
    }),
  );
}

/** The submodules whose address changes. Any other keeps the one that this machine has for it. */
async function readdressedSubmodules(git: Git, changes: readonly FileChange[]): Promise<string[]> {
  const list = changes.find(({ file }) => file === '.gitmodules');
  const [before, after] = [list?.before[0], list?.after];
  if (!before || !after) return [];
  const was = await settingsOf(git, ['--blob', before], 'url');
  const is = await settingsOf(git, ['--blob', after], 'url');
  return [...(await settingsOf(git, ['--blob', after], 'path'))].flatMap(([section, path]) =>
    was.has(section) && was.get(section) !== is.get(section) ? path : [],
  );
}

/** Brings the work tree's submodules to the addresses and the commits that these changes have given them. */
export async function updateSubmodules(git: Git, changes: readonly FileChange[]): Promise<void> {
  const [moved, readdressed] = [
    movedSubmodules(changes),
    await readdressedSubmodules(git, changes),
  ];
  if (readdressed.length > 0) await git.change('readdress the submodules', syncArgs(readdressed));
  if (moved.length === 0) return;
  const updated = await git.attempt(updateArgs(moved), { waits: true });
  if (!updated.failure) return;
  const remedy = `Run \`git ${UPDATE.join(' ')}\` in ${git.where}, then \`niwa sync\` again.`;
  throw gitError('update the submodules', updated, remedy);
}

/** Clones the submodules that move into the scratch copy, so that they can be loaded and shown before a yes. */
export async function previewSubmodules(
  git: Git,
  scratch: Scratch,
  changes: readonly FileChange[],
): Promise<void> {
  const moved = movedSubmodules(changes);
  if (moved.length === 0) return;
  const before = await settingsOf(git, ['--local'], 'url');
  const how = { at: scratch.tree, waits: true };
  const readdressed = await readdressedSubmodules(git, changes);
  if (readdressed.length > 0)
    await git.change('readdress the submodules', syncArgs(readdressed), { at: scratch.tree });
  const fetched = await git.attempt([...NO_HOOKS, ...updateArgs(moved)], how);
  // The scratch copy shares the repo's settings, where an address that is then declined must not stay.
  for (const [section, url] of await settingsOf(git, ['--local'], 'url')) {
    const was = before.get(section);
    const undoing =
      was === undefined ? ['--remove-section', section] : ['--', `${section}.url`, was];
    if (was !== url) await git.change('tidy up', ['config', '--local', ...undoing]);
  }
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
