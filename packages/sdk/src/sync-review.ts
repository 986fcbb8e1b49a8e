// What a person is shown before a sync changes anything, and whether it has anything to do.
import { parseIdentity } from '@niwa/identity';
import { lastSynced, machineId, type Stamp, stampFile, stampIn } from '@niwa/journal';
import { below, foldersAbove, type Identity, type Sides } from '@niwa/model';
import {
  changesBetween,
  commitsBetween,
  type FolderChange,
  type Git,
  isStamp,
  type Prepared,
  readBlobs,
  SUBMODULE_MODE,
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

/**
 * Whether the repo records that this machine has applied the config at `tip`. Until it does, that
 * config is new, so a sync that was stopped after it took commits in is finished by the next.
 */
async function isStamped({ machine }: App, git: Git, tip: string): Promise<boolean> {
  const isOfTip = async ({ config = '' }: Stamp): Promise<boolean> =>
    /^[0-9a-f]+$/.test(config) &&
    // A commit that a rebase has replaced means nothing to the other machines.
    !(await git.ask(['merge-base', '--is-ancestor', config, tip])).failure &&
    (await changesBetween(git, config, tip)).every(({ file }) => isStamp(file));

  const self = { name: await machine.facts.name(), machine_id: await machineId(machine) };
  const { stdout } = await git.ask(['cat-file', 'blob', `${tip}:${stampFile(self)}`]);
  const committed = stampIn(stdout);
  if (!committed || !(await isOfTip(committed))) return false;
  // Two machines of one name share that file, so each goes by its own copy of what it last committed.
  const own = lastSynced(machine) ?? committed;
  const isSame = own.machine_id === self.machine_id && own.name === self.name;
  return isSame && `${own.tags ?? []}` === `${machine.facts.tags()}` && isOfTip(own);
}

/** One side of a diff. Of what is binary, only the size is left. */
function shownSide({ scan }: App, bytes: Uint8Array, mayRun: boolean): Uint8Array {
  const text = Buffer.from(bytes).toString();
  // One stray byte must not pass a script off as binary.
  if (text.includes('\0') && !(mayRun && text.startsWith('#!')))
    return new Uint8Array(bytes.length);
  // Only the credential is masked, so that no code can hide on its line.
  return Buffer.from(scan.outputMasker()(text.replaceAll('\0', '\uFFFD')));
}

async function incomingFiles(app: App, git: Git, prepared: Prepared): Promise<IncomingFile[]> {
  const changes = prepared.incoming.filter(({ file }) => !isStamp(file));
  const blobs = await readBlobs(
    git,
    changes.flatMap(({ before, after }) => (after ? [...before, after] : [])),
  );
  const blob = (id: string | undefined): Uint8Array | undefined =>
    id ? blobs.get(id) : new Uint8Array();
  const committed = changes.map(({ change, file, mode, before, after }): FolderChange => {
    const content =
      mode === SUBMODULE_MODE ? (id = '') => Buffer.from(id && `commit ${id}\n`) : blob;
    return {
      change,
      file,
      executable: mode === EXECUTABLE,
      old: content(before[0]),
      next: content(after),
    };
  });
  const sources = new Set(prepared.loaded.resources.flatMap(({ winner }) => winner.source ?? []));
  const isData = (file: string): boolean =>
    file.endsWith('.age') || [file, ...foldersAbove(file)].some((each) => sources.has(each));
  return [...committed, ...prepared.inSubmodules, ...prepared.inModules].map(
    ({ change, file, executable, old, next }) => {
      const mayRun = executable || file.endsWith('.luau') || !isData(file);
      const side = (bytes: Uint8Array | undefined): Uint8Array | undefined =>
        bytes && shownSide(app, bytes, mayRun);
      const sides = change === 'removed' ? undefined : { actual: side(old), declared: side(next) };
      return { change, file, mayRun, sides };
    },
  );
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
