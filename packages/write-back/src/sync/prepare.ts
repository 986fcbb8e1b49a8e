// Works out all that a sync would do to the repo. The work tree, the index and HEAD stay as they are.
import path from 'node:path';
import { isMistake, type Machine, NiwaError, type Resource } from '@niwa/model';
import type { Gate } from '@niwa/secrets';
import { isContent, isStamp } from '../git-status.ts';
import { refusal } from '../refusal.ts';
import { asConfig } from './as-config.ts';
import { combine } from './combine.ts';
import { finishDraft, snapshot, startDraft } from './draft.ts';
import type { Git } from './git-runner.ts';
import { commitMessage } from './message.ts';
import { changesBetween, type FileChange, SUBMODULE_MODE } from './objects.ts';
import { refuseCredentials, refuseOutgoingCredentials } from './outgoing.ts';
import { type BranchStatus, refuseNoIdentity, statusOf } from './readiness.ts';
import type { Upstream } from './remote.ts';
import { Scratch } from './scratch.ts';

export interface Loaded {
  readonly resources: readonly Resource[];
  /** It knows what this config calls not secret. */
  readonly gate: Gate;
}

/** Runs the config that a machine has, and none of its commands. It throws the config's mistakes. */
type Load = (machine: Machine) => Promise<Loaded>;

interface Draft {
  readonly commit: string;
  readonly subject: string;
  readonly files: readonly FileChange[];
}

export interface Prepared {
  readonly found: BranchStatus;
  /** The tree of the uncommitted changes. */
  readonly tree?: string;
  /** Their commit, which no branch has yet. */
  readonly draft?: Draft;
  /** This machine's newest commit, counting the draft. */
  readonly ours?: string;
  /** Where the branch is to go. */
  readonly tip: string;
  /** What that changes in the work tree. */
  readonly incoming: readonly FileChange[];
  /** The config at the tip. */
  readonly loaded: Loaded;
}

const named = (changes: readonly FileChange[], how: FileChange['change']): string[] =>
  changes.flatMap(({ file, change }) => (change === how ? file : []));

async function draftOf(
  git: Git,
  scratch: Scratch,
  load: Load,
  head: string | undefined,
  tree: string,
): Promise<{ draft?: Draft; local?: Loaded }> {
  const files = await changesBetween(git, head, tree);
  if (!files.some(({ file }) => isContent(file))) return {};
  await refuseNoIdentity(git);
  const local = await load(git.machine);
  await refuseCredentials(git, files, local.gate);

  await startDraft(git, scratch, head);
  const before = await load(asConfig(git.machine, scratch.tree, named(files, 'added'))).catch(
    (error) => {
      // A last commit that does not load only makes for a plainer message.
      if (!isMistake(error)) throw error;
    },
  );
  const name = await git.machine.facts.name();
  const message = commitMessage(local.gate, name, files, before?.resources, local.resources);
  const commit = await finishDraft(git, scratch, { tree, message, isFirst: !head });
  return { draft: { commit, subject: message.split('\n')[0] ?? '', files }, local };
}

/** git overwrites an ignored file without a word, and no commit holds that file. */
function refuseOverwriting({ machine, where }: Git, incoming: readonly FileChange[]): void {
  const { files, paths } = machine;
  const leaving = new Set(named(incoming, 'removed'));
  // Where the disk ignores case, a file that is only renamed answers to its new name already.
  const signatures = new Set(
    [...leaving].map((file) => files.stat(`${paths.config}/${file}`)?.signature),
  );
  const strangerAt = (file: string): string | undefined => {
    const stat = files.stat(`${paths.config}/${file}`);
    if (!stat || signatures.has(stat.signature) || !isContent(file)) return undefined;
    if (stat.type !== 'directory') return file;
    const inside = files.list(`${paths.config}/${file}`);
    return inside.map(({ name }) => strangerAt(`${file}/${name}`)).find(Boolean);
  };
  for (const { file, before, after, mode } of incoming) {
    if (!after || before.length > 0 || mode === SUBMODULE_MODE) continue;
    const parents = file.split('/').map((_, at, parts) => path.join(...parts.slice(0, at + 1)));
    const blocking = parents.find(
      (each) => each === file || files.stat(`${paths.config}/${each}`)?.type !== 'directory',
    );
    const stranger = strangerAt(blocking ?? file);
    if (!stranger) continue;
    throw refusal(
      `an incoming file would replace ${stranger}, which git ignores here`,
      `Move it out of ${where}, then run \`niwa sync\` again.`,
    );
  }
}

function asIncoming({ name }: Upstream, error: unknown): never {
  if (!isMistake(error)) throw error;
  throw new NiwaError(
    'config',
    // The files in the repo do not have these lines, so none is quoted from there.
    ...error.diagnostics.map((each) => ({ ...each, secret: true, related: undefined })),
    {
      message: `the config does not load with what is on ${name}`,
      remedy: 'Mend it where it was pushed from. Or take it with `git pull`, and mend it here.',
    },
  );
}

async function withScratch<T>(git: Git, work: (scratch: Scratch) => Promise<T>): Promise<T> {
  const scratch = await Scratch.open(git);
  return work(scratch).finally(() => scratch.clear());
}

/** `theirs` is the upstream's newest commit. The caller holds the apply lock. */
export function prepare(
  git: Git,
  upstream: Upstream,
  theirs: string | undefined,
  load: Load,
): Promise<Prepared> {
  return withScratch(git, async (scratch) => {
    const found = await statusOf(git);
    const tree = await snapshot(git, scratch, found);
    const { draft, local } = tree ? await draftOf(git, scratch, load, found.head, tree) : {};
    const ours = draft?.commit ?? found.head;
    const tip = await combine(git, scratch, upstream, ours, theirs);

    const incoming = await changesBetween(git, ours, tip);
    refuseOverwriting(git, incoming);
    const loaded = incoming.every(({ file }) => isStamp(file))
      ? (local ?? (await load(git.machine)))
      : await load(asConfig(git.machine, scratch.tree, named(incoming, 'removed'))).catch((error) =>
          asIncoming(upstream, error),
        );
    await refuseOutgoingCredentials(git, theirs, found.head, loaded.gate);
    return { found, tree, draft, ours, tip, incoming, loaded };
  });
}

/** Whether what was prepared still holds, or somebody has edited, committed or switched since. */
export function isStillAsFound(git: Git, { found, tree }: Prepared): Promise<boolean> {
  return withScratch(git, async (scratch) => {
    const now = await statusOf(git);
    const isSameHead = now.head === found.head && now.branch === found.branch;
    return isSameHead && (await snapshot(git, scratch, now)) === tree;
  });
}
