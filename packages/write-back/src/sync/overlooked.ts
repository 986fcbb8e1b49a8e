// Finds what differs between the work tree and the index, where git has been told not to report it.
import type { NiwaError } from '@niwa/model';
import { isContent } from '../git-status.ts';
import { refusal } from '../refusal.ts';
import type { OnIndex } from './conversions.ts';
import { type Git, nulJoined, nulSplit } from './git-runner.ts';

const [PLAIN_MODE, EXECUTABLE_MODE, LINK_MODE] = ['100644', '100755', '120000'];

/** The flag or the setting that hides a difference. */
export type OverlookedBy =
  'skip-worktree' | 'assume-unchanged' | 'core.sparseCheckout' | 'core.symlinks' | 'core.fileMode';

interface IndexEntry {
  readonly file: string;
  readonly mode: string;
  readonly id: string;
  readonly flag?: 'skip-worktree' | 'assume-unchanged';
}

const LIST_INDEX = ['ls-files', '-z', '-v', '--stage'];

/** `git ls-files -v` tags a file `S` for skip-worktree, and in lower case for assume-unchanged. */
const FLAGS: Readonly<Record<string, IndexEntry['flag']>> = {
  S: 'skip-worktree',
  s: 'skip-worktree',
  h: 'assume-unchanged',
};

function parseIndex(listing: string): IndexEntry[] {
  return nulSplit(listing).flatMap((record) => {
    const [, tag = '', mode = '', id = '', file = ''] =
      /^(.) (\d+) (\w+) \d\t(.*)$/s.exec(record) ?? [];
    return isContent(file) ? { file, mode, id, flag: FLAGS[tag] } : [];
  });
}

async function ownSetting(git: Git, name: string): Promise<string> {
  return (await git.ask(['config', '--type=bool', name], { ownSettings: true })).stdout.trim();
}

/**
 * The files that a sync must leave as the index has them, although they differ: those that a person
 * has hidden, and the plain files that git checks out in place of links. `run` works on a copy of the
 * index that has no flags.
 */
export async function overlookedFiles(git: Git, run: OnIndex): Promise<Map<string, OverlookedBy>> {
  const { files, paths } = git.machine;
  const typeOf = (file: string): string | undefined => files.stat(`${paths.config}/${file}`)?.type;
  const entries = parseIndex(await git.read(LIST_INDEX));
  const overlooked = new Map<string, OverlookedBy>();

  if (entries.some(({ flag }) => flag)) {
    const isSparse = (await ownSetting(git, 'core.sparseCheckout')) === 'true';
    const seeingModes = ['-c', 'core.fileMode=true'];
    await run([...seeingModes, 'update-index', '-q', '--refresh']);
    const differing = new Set(
      nulSplit(await run([...seeingModes, 'diff-files', '-z', '--name-only'])),
    );
    for (const { file, flag } of entries) {
      if (flag && differing.has(file))
        overlooked.set(file, isSparse && !typeOf(file) ? 'core.sparseCheckout' : flag);
    }
  }
  const unlinked = entries.filter(
    ({ file, mode }) => mode === LINK_MODE && typeOf(file) === 'file',
  );
  if (unlinked.length > 0 && (await ownSetting(git, 'core.symlinks')) === 'false')
    for (const { file } of unlinked) overlooked.set(file, 'core.symlinks');
  return overlooked;
}

/**
 * Under `core.fileMode=false` git stages no execute bit. This stages it for the files that `isWanted`
 * picks, and returns the others that differ: on a disk with no modes, that is every file.
 */
export async function stageExecuteBits(
  git: Git,
  run: OnIndex,
  isWanted: (file: string) => Promise<boolean>,
): Promise<string[]> {
  if ((await ownSetting(git, 'core.fileMode')) !== 'false') return [];
  const { files, paths } = git.machine;
  const [staged, left]: [string[], string[]] = [[], []];
  for (const { file, mode, id } of parseIndex(await run(LIST_INDEX))) {
    const stat = files.stat(`${paths.config}/${file}`);
    if (stat?.type !== 'file' || !mode.startsWith('100')) continue;
    const saved = stat.mode & 0o100 ? EXECUTABLE_MODE : PLAIN_MODE;
    if (saved === mode) continue;
    if (await isWanted(file)) staged.push(`${saved} ${id}\t${file}`);
    else left.push(file);
  }
  if (staged.length > 0) await run(['update-index', '-z', '--index-info'], nulJoined(staged));
  return left;
}

/** Why a sync stops for such a file of the config, and the ways out. */
export function overlookedRefusal({ where }: Git, file: string, cause: OverlookedBy): NiwaError {
  switch (cause) {
    case 'core.sparseCheckout':
      return refusal(
        `the config uses ${file}, which a sparse checkout leaves out here, and a clone would have`,
        `Run \`git sparse-checkout disable\` in ${where}.`,
      );
    case 'core.symlinks':
      return refusal(
        `${file} is a link in the repo, but a plain file here, as core.symlinks is false`,
        `Run \`git config core.symlinks true\` in ${where}. Then \`git restore ${file}\` puts the link in its place, or a sync pushes the plain file.`,
      );
    case 'core.fileMode':
      return refusal(
        `a clone would get another execute bit than ${file} has, as core.fileMode is false`,
        `Run \`git -c core.fileMode=true add ${file}\` in ${where} to push it, or change it back with chmod.`,
      );
    default:
      return refusal(
        `${file} has a change that ${cause} hides from git, so a clone would not get it`,
        `To push the change, run \`git update-index --no-${cause} ${file}\` in ${where}. To keep it to this machine, first move it to a file that git ignores, with a line of its own under \`if niwa.exists("@self/…")\`.`,
      );
  }
}
