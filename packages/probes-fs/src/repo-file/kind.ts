// The config repo's own files, so that what niwa writes there is archived and can be undone like any
// other file. No config can declare one.
import { below, type Kind, type Machine, type Observation, parentOf } from '@niwa/model';
import { plainFiles } from '../entries/kind.ts';

/** A key is a file's real path, with this where the repo ends, so that undo can follow a repo that moves. */
const SEAM = '/./';

const repoOf = ({ files, paths }: Machine): string => files.realPath(paths.config);

/** The key of a file, given its path in the repo. */
export function repoKey(machine: Machine, file: string): string {
  const [repo, real] = [repoOf(machine), machine.files.realPath(`${machine.paths.config}/${file}`)];
  return repo + SEAM + (below(repo, real) ?? file);
}

/** A key as a screen has it. Those of niwa 0.2 have no seam. */
export function shortRepoKey(machine: Machine, key: string): string {
  return below(repoOf(machine), locate(machine, key)) || key;
}

function locate(machine: Machine, key: string): string {
  const [repo = '', file] = key.split(SEAM);
  if (file === undefined) return key;
  const { files } = machine;
  // Something else may have come to stand where the repo was.
  const isStillThere = files.follow(`${repo}/init.luau`) !== undefined;
  return files.realPath(`${isStillThere ? repo : repoOf(machine)}/${file}`);
}

const MOVED: Observation = {
  status: 'unknown',
  problem: {
    message: 'the config repo is no longer where this step changed it',
    remedy: 'Move it back, or leave a link to it there, and undo again.',
  },
};

export function repoFileKind(machine: Machine): Kind {
  const abbreviate = (path: string): string => {
    const inside = below(repoOf(machine), path);
    return inside ? repoOf(machine) + SEAM + inside : path;
  };
  // With no repo to keep out of, the file kind may write in this one.
  const paths = { ...machine.paths, config: '/dev/null' };
  const files = plainFiles({
    ...machine,
    paths,
    abbreviate,
    locate: (key) => locate(machine, key),
  });
  const isLost = (key: string): boolean =>
    !key.includes(SEAM) &&
    below(repoOf(machine), key) === undefined &&
    !machine.files.follow(parentOf(key));
  return {
    ...files,
    name: 'config',
    untracked: true,
    identity: undefined,
    read: {
      ...files.read,
      async observe(lookups, readOptions) {
        const observations = await files.read.observe(lookups, readOptions);
        return observations.map((seen, at) => (isLost(lookups[at]?.key ?? '') ? MOVED : seen));
      },
    },
    show: { describe: () => 'what it said before' },
    pull: undefined,
  };
}
