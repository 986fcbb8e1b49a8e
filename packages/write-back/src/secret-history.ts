// Looks for the values of secrets in the config repo's commits, where they outlast any edit.
import type { Content, Problem } from '@niwa/model';
import { copiesIn, PresentValues } from '@niwa/secrets';
import { gitRemedy } from './git.ts';
import { Git } from './sync/git-runner.ts';
import { changesIn, messagesBetween, readBlobs, shortId } from './sync/objects.ts';
import type { Workspace } from './workspace.ts';

/** So many commits, or files, are taken from git at once. */
const BATCH = 256;

const REVISIONS = { pushed: '--remotes', all: '--all' } as const;

/** A version of a file, or without `file` a message, and the commit that brought it. */
interface Committed {
  readonly commit: string;
  readonly file?: string;
  readonly content: Content;
}

function* batchesOf<T>(items: readonly T[]): Generator<readonly T[]> {
  for (let at = 0; at < items.length; at += BATCH) yield items.slice(at, at + BATCH);
}

/** Oldest first. */
async function* committed(git: Git, revisions: string): AsyncGenerator<Committed> {
  for (const commits of batchesOf(await messagesBetween(git, undefined, revisions))) {
    for (const [commit, content] of commits) yield { commit, content };
    const ids = commits.map(([id]) => id);
    for (const changes of batchesOf(await changesIn(git, ids))) {
      const blobs = await readBlobs(
        git,
        changes.flatMap(({ after }) => after ?? []),
      );
      for (const { commit = '', file, after = '' } of changes)
        yield { commit, file, content: blobs.get(after) ?? '' };
    }
  }
}

/**
 * For each file that has ever had one of these values, the first commit where it did. `values` are by the
 * names of their secrets. A later `niwa:allow` on the line speaks for the file's earlier versions too.
 */
export async function secretsInHistory(
  workspace: Workspace,
  values: ReadonlyMap<string, string>,
  reach: keyof typeof REVISIONS,
): Promise<Problem[]> {
  const { machine } = workspace;
  const hasHistory = machine.files.stat(`${machine.paths.config}/.git`) && !gitRemedy(machine);
  if (values.size === 0 || !hasHistory) return [];
  const git = new Git(machine, workspace.writer(), {});
  const traces = new PresentValues(machine, values);
  const found = new Map<string, Problem>();
  for await (const { commit, file, content } of committed(git, REVISIONS[reach])) {
    const copies = copiesIn(machine, traces, content);
    const keyOf = (what: string): string => `${file ?? commit}\0${what}`;
    const exposed = copies.filter(({ isAllowed }) => !isAllowed);
    for (const { what } of copies)
      if (!exposed.some((each) => each.what === what)) found.delete(keyOf(what));
    for (const { line, what } of exposed) {
      if (found.has(keyOf(what))) continue;
      const place = file ? `line ${line} of ${workspace.scan.mask(file)}, in` : 'the message of';
      found.set(keyOf(what), {
        message: `${what} is in clear in the ${reach === 'pushed' ? 'pushed' : "repo's"} history: ${place} commit ${shortId(commit)}`,
        remedy:
          'Rotate it: get a new value from whoever issued it, and store that under the same name. Deleting the line leaves it in the history.',
      });
    }
  }
  return [...found.values()];
}
