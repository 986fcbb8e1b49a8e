// What a person is shown before a sync changes anything, and whether it has anything to do.
import { parseIdentity } from '@niwa/identity';
import { machineId, parseStamp, type Stamp, stampFile } from '@niwa/journal';
import { below, foldersAbove, type Identity, type Sides } from '@niwa/model';
import {
  changesBetween,
  commitsBetween,
  type Git,
  isStamp,
  type Prepared,
  readBlobs,
} from '@niwa/write-back/sync';
import type { App } from './app.ts';
import type { Commit, Incoming } from './library/reports.ts';

const EXECUTABLE = '100755';

type ChangedFile = Incoming['files'][number];

export interface IncomingFile extends ChangedFile {
  /** It is Luau, or something else that a config could run. */
  readonly mayRun: boolean;
  /** The file here and as it comes in, with credentials masked. Nothing for one that goes. */
  readonly sides?: Sides;
}

export interface SyncReview {
  readonly upstream: string;
  /** The commit that is to be made of what is uncommitted. */
  readonly commit?: { readonly subject: string; readonly files: readonly ChangedFile[] };
  /** Those that are made already. */
  readonly outgoing: readonly Commit[];
  readonly incoming: { readonly commits: readonly Commit[]; readonly files: IncomingFile[] };
  /** What is left leading nowhere, as the file of the repo that it leads to goes. */
  readonly stranded: readonly { readonly identity: Identity; readonly file: string }[];
  readonly applies: boolean;
  /** An earlier review was answered, and no longer holds. */
  readonly again: boolean;
}

export function changedFiles(files: readonly ChangedFile[]): ChangedFile[] {
  return files.map(({ change, file }) => ({ change, file }));
}

async function committedStamp({ machine }: App, git: Git, tip: string): Promise<Stamp | undefined> {
  const own = { name: await machine.facts.name(), machine_id: await machineId(machine) };
  const { stdout } = await git.ask(['cat-file', 'blob', `${tip}:${stampFile(own)}`]);
  try {
    const stamp = parseStamp(stdout);
    return stamp.machine_id === own.machine_id ? stamp : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Whether the repo records that this machine has applied the config at `tip`. Until it does, that
 * config is new, so a sync that was stopped after it took commits in is finished by the next.
 */
async function isStamped(app: App, git: Git, tip: string): Promise<boolean> {
  const { config = '', tags = [] } = (await committedStamp(app, git, tip)) ?? {};
  if (!/^[0-9a-f]+$/.test(config) || `${tags}` !== `${app.machine.facts.tags()}`) return false;
  // A commit that a rebase has replaced means nothing to the other machines.
  if ((await git.ask(['merge-base', '--is-ancestor', config, tip])).failure) return false;
  return (await changesBetween(git, config, tip)).every(({ file }) => isStamp(file));
}

async function incomingFiles(app: App, git: Git, prepared: Prepared): Promise<IncomingFile[]> {
  const changes = prepared.incoming.filter(({ file }) => !isStamp(file));
  const blobs = await readBlobs(
    git,
    changes.flatMap(({ before, after }) => (after ? [...before, after] : [])),
  );
  const side = (id: string | undefined): Uint8Array | undefined => {
    const bytes = id ? blobs.get(id) : new Uint8Array();
    // Only the credential is masked, so that no code can hide on its line.
    return bytes && Buffer.from(app.scan.outputMasker()(Buffer.from(bytes).toString()));
  };
  const sources = new Set(prepared.loaded.resources.flatMap(({ winner }) => winner.source ?? []));
  const isData = (file: string): boolean =>
    file.endsWith('.age') || [file, ...foldersAbove(file)].some((each) => sources.has(each));
  return changes.map(({ change, file, mode, before, after }) => ({
    change,
    file,
    mayRun: mode === EXECUTABLE || file.endsWith('.luau') || !isData(file),
    sides: after ? { actual: side(before[0]), declared: side(after) } : undefined,
  }));
}

/** What is still declared is for the apply to lead elsewhere. */
async function strandedBy(
  { kinds, machine: { files, paths } }: App,
  git: Git,
  { incoming, loaded, tip }: Prepared,
  acknowledged: Iterable<Identity>,
): Promise<SyncReview['stranded']> {
  const removed = incoming.filter(({ change }) => change === 'removed');
  if (removed.length === 0) return [];
  const touched = new Set(removed.flatMap(({ file }) => [file, ...foldersAbove(file)]));
  const declared = new Set(loaded.resources.map(({ identity }) => identity));
  const stranded: SyncReview['stranded'][number][] = [];
  for (const identity of [...acknowledged].filter((each) => !declared.has(each))) {
    const { kind, key } = parseIdentity(identity);
    const path = kinds.find(kind)?.read.leadsTo?.(key);
    const file = path && (below(paths.config, path) ?? below(files.realPath(paths.config), path));
    if (!file || !touched.has(file)) continue;
    const { failure } = await git.ask(['cat-file', '-e', `${tip}:${file}`]);
    if (failure) stranded.push({ identity, file });
  }
  return stranded;
}

export async function reviewOf(
  app: App,
  git: Git,
  prepared: Prepared,
  theirs: string | undefined,
  acknowledged: Iterable<Identity>,
): Promise<Omit<SyncReview, 'upstream' | 'again'>> {
  const { found, draft, tip } = prepared;
  const [outgoing, commits, files, stamped, stranded] = await Promise.all([
    commitsBetween(git, theirs, found.head),
    commitsBetween(git, found.head, theirs),
    incomingFiles(app, git, prepared),
    isStamped(app, git, tip),
    strandedBy(app, git, prepared, acknowledged),
  ]);
  return {
    commit: draft && { subject: draft.subject, files: changedFiles(draft.files) },
    outgoing,
    incoming: { commits, files },
    stranded,
    applies: !stamped || files.length > 0,
  };
}

/** Taking in the other machines' stamps needs nobody's consent. */
export function isEventful({ commit, outgoing, applies }: SyncReview): boolean {
  return commit !== undefined || outgoing.length > 0 || applies;
}
