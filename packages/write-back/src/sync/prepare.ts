// Works out all that a sync would do to the repo. The work tree, the index and HEAD stay as they are.
import path from 'node:path';
import { isMistake, type Machine, NiwaError, type Resource } from '@niwa/model';
import type { Gate } from '@niwa/secrets';
import { isContent, isStamp } from '../git-status.ts';
import { refusal } from '../refusal.ts';
import { asConfig } from './as-config.ts';
import { refuseUnlikeClone, sourcesOf } from './clone-check.ts';
import { combine } from './combine.ts';
import { finishDraft, startDraft } from './draft.ts';
import { type FolderChange, folderChanges } from './folder-changes.ts';
import type { Git } from './git-runner.ts';
import { commitMessage } from './message.ts';
import { changesBetween, type FileChange, SUBMODULE_MODE } from './objects.ts';
import { refuseCredentials, refuseOutgoingCredentials } from './outgoing.ts';
import { type BranchStatus, refuseNoIdentity, statusOf } from './readiness.ts';
import type { Upstream } from './remote.ts';
import { Scratch } from './scratch.ts';
import { snapshot, treeToScan } from './snapshot.ts';
import { refuseStagedCredentials, type StagedText, stagedText } from './staged-text.ts';
import {
  filesOfSubmodule,
  movedSubmodules,
  pathsOfClone,
  previewSubmodules,
} from './submodules.ts';

export interface Loaded {
  readonly resources: readonly Resource[];
  /** It knows what this config calls not secret. */
  readonly gate: Gate;
}

/** Runs the config that a machine has, and none of its commands. It throws the config's mistakes. */
export type Load = (machine: Machine) => Promise<Loaded>;

/** What a sync needs done with a config, which this package cannot run by itself. */
export interface ConfigLoader {
  readonly load: Load;
  /** Fetches the shared modules of an incoming config, and says how they differ from those in use. */
  readonly fetchModules: (incoming: Machine) => Promise<FolderChange[]>;
}

interface Draft {
  readonly commit: string;
  readonly subject: string;
  readonly files: readonly FileChange[];
  readonly staged?: StagedText;
}

export interface Prepared {
  readonly found: BranchStatus;
  /** The work tree, with its uncommitted changes. */
  readonly tree: string;
  /** The sources of the config in the work tree, which is loaded only if this is asked. */
  readonly sources: () => Promise<readonly string[]>;
  /** Their commit, which no branch has yet. */
  readonly draft?: Draft;
  /** This machine's newest commit, counting the draft. */
  readonly ours?: string;
  /** Where the branch is to go. */
  readonly tip: string;
  /** What that changes in the work tree. */
  readonly incoming: readonly FileChange[];
  /** What that changes inside the submodules that it moves. */
  readonly inSubmodules: readonly FolderChange[];
  /** And inside the shared modules whose pins it moves. */
  readonly inModules: readonly FolderChange[];
  /** The config at the tip. */
  readonly loaded: Loaded;
}

const named = (
  changes: readonly Pick<FileChange, 'file' | 'change'>[],
  how: FileChange['change'],
): string[] => changes.flatMap(({ file, change }) => (change === how ? file : []));

/**
 * Takes the uncommitted changes through the credential gate while their objects are in a throwaway
 * folder, so that nothing of a refused one stays in `.git`. Returns the object of each file that has passed.
 */
async function passGate(
  scratch: Scratch,
  found: BranchStatus,
  loadLocal: () => Promise<Loaded>,
): Promise<Map<string, string | undefined>> {
  if (!found.entries.some(({ file }) => isContent(file))) return new Map();
  const git = scratch.quarantined();
  const files = await changesBetween(git, found.head, await treeToScan(git, scratch, found));
  if (files.length > 0) await refuseCredentials(git, files, (await loadLocal()).gate);
  return new Map(files.map(({ file, after }) => [file, after]));
}

async function draftOf(
  git: Git,
  scratch: Scratch,
  load: Load,
  found: BranchStatus,
  { tree, files, local }: { tree: string; files: readonly FileChange[]; local: Loaded },
): Promise<Draft> {
  const { head } = found;
  const staged = await stagedText(git, scratch, found);
  if (staged) await refuseStagedCredentials(git, head, staged, local.gate);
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
  return { commit, subject: message.split('\n')[0] ?? '', files, staged };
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

async function changesInSubmodules(
  git: Git,
  scratch: Scratch,
  incoming: readonly FileChange[],
): Promise<FolderChange[]> {
  const { files, paths } = git.machine;
  await previewSubmodules(git, scratch, incoming);
  const moved = movedSubmodules(incoming);
  const listed = await Promise.all(
    [paths.config, scratch.tree].flatMap((root) =>
      moved.map((submodule) => filesOfSubmodule(git, root, submodule)),
    ),
  );
  return folderChanges(files, paths.config, scratch.tree, listed.flat());
}

/** `theirs` is the upstream's newest commit. The caller holds the apply lock. */
export function prepare(
  git: Git,
  upstream: Upstream,
  theirs: string | undefined,
  { load, fetchModules }: ConfigLoader,
): Promise<Prepared> {
  return withScratch(git, async (scratch) => {
    const found = await statusOf(git);
    let local: Promise<Loaded> | undefined;
    const loadLocal = (): Promise<Loaded> => (local ??= load(git.machine));
    const passed = await passGate(scratch, found, loadLocal);
    let used: Promise<string[]> | undefined;
    const sources = (): Promise<string[]> => (used ??= loadLocal().then(sourcesOf));
    const { tree, ...unlike } = await snapshot(git, scratch, found, sources);
    const files = await changesBetween(git, found.head, tree);
    let draft: Draft | undefined;
    if (files.some(({ file }) => isContent(file))) {
      await refuseNoIdentity(git);
      const unread = files.filter(({ file, after }) => passed.get(file) !== after);
      await refuseCredentials(git, unread, (await loadLocal()).gate);
      draft = await draftOf(git, scratch, load, found, { tree, files, local: await loadLocal() });
    }
    const ours = draft?.commit ?? found.head;
    const tip = await combine(git, scratch, upstream, ours, theirs);

    const incoming = await changesBetween(git, ours, tip);
    refuseOverwriting(git, incoming);
    const inSubmodules = await changesInSubmodules(git, scratch, incoming);
    const isNews = incoming.some(({ file }) => !isStamp(file));
    const gone = named([...incoming, ...inSubmodules], 'removed');
    const machine = isNews ? asConfig(git.machine, scratch.tree, gone) : git.machine;
    const blame = (error: unknown): never => asIncoming(upstream, error);
    const inModules = isNews ? await fetchModules(machine).catch(blame) : [];
    const loaded = await (isNews ? load(machine).catch(blame) : loadLocal());
    await refuseOutgoingCredentials(git, theirs, found.head, loaded.gate);
    const carried = await pathsOfClone(git, scratch, tip, movedSubmodules(incoming));
    await refuseUnlikeClone(git, load, { ...unlike, found, incoming, loaded, machine, carried });
    return { found, tree, sources, draft, ours, tip, incoming, inSubmodules, inModules, loaded };
  });
}

/** Whether what was prepared still holds, or somebody has edited, committed or switched since. */
export function isStillAsFound(
  git: Git,
  { found, tree, sources, draft }: Prepared,
): Promise<boolean> {
  return withScratch(git, async (scratch) => {
    const now = await statusOf(git);
    const isSameHead = now.head === found.head && now.branch === found.branch;
    // What was saved meanwhile has not passed the credential gate.
    const unread = scratch.quarantined();
    if (!isSameHead || (await snapshot(unread, scratch, now, sources)).tree !== tree) return false;
    return !draft || (await stagedText(unread, scratch, now))?.tree === draft.staged?.tree;
  });
}
