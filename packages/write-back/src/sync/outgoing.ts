// Keeps credentials, and damaged age files, out of what a sync commits and pushes.
import { type Content, type Diagnostic, NiwaError } from '@niwa/model';
import { auditAgeFiles, type Gate } from '@niwa/secrets';
import type { Git } from './git-runner.ts';
import {
  changesIn,
  type FileChange,
  messagesBetween,
  readBlobs,
  SUBMODULE_MODE,
  shortId,
} from './objects.ts';

const MOST_REPORTED = 20;

/** A blob that is too large to take from git is read from the work tree, if that still has it. */
async function inWorkTree(git: Git, { file, after }: FileChange): Promise<Content | undefined> {
  const id = await git.find('hash-object', '--', file);
  return id === after ? { copyOf: `${git.machine.paths.config}/${file}` } : undefined;
}

function unread(file: string): Diagnostic {
  return {
    message: `${file} is too large to be read from git, so it may hold a secret`,
    remedy: `If it holds none, put niwa.not_secret(${JSON.stringify(`@self/${file}`)}) in the config.`,
  };
}

/** Only the lines that a change brings: the others are an earlier commit's to answer for. */
async function findings(
  git: Git,
  changes: readonly FileChange[],
  gate: Gate,
): Promise<(Diagnostic & Pick<FileChange, 'commit'>)[]> {
  const scanned = changes.filter(({ mode, after }) => after && mode !== SUBMODULE_MODE);
  const blobs = await readBlobs(
    git,
    scanned.flatMap(({ before, after = '' }) => [...before, after]),
  );
  const found: (Diagnostic & Pick<FileChange, 'commit'>)[] = [];
  for (const change of scanned) {
    const { file, after = '', commit } = change;
    const content = blobs.get(after) ?? (await inWorkTree(git, change));
    const before = change.before.map((id) => blobs.get(id) ?? '');
    if (content === undefined && !gate.exemptions.covers(file))
      found.push({ ...unread(file), commit });
    for (const suspicion of gate.suspicions({ file, content: content ?? '', before }))
      found.push({ ...suspicion, commit });
  }
  return found;
}

/** They are judged in the work tree, so that a repair there makes up for an earlier commit. */
async function damagedAgeFiles(git: Git, changes: readonly FileChange[]): Promise<Diagnostic[]> {
  const sealed = new Set(changes.map(({ file }) => file).filter((file) => file.endsWith('.age')));
  if (sealed.size === 0) return [];
  const { damaged } = await auditAgeFiles(git.machine);
  return damaged.flatMap(({ file, ...problem }) => (sealed.has(file) ? problem : []));
}

function refuse(found: readonly Diagnostic[]): void {
  if (found.length > 0) throw new NiwaError('config', ...found.slice(0, MOST_REPORTED));
}

export async function refuseCredentials(
  git: Git,
  changes: readonly FileChange[],
  gate: Gate,
): Promise<void> {
  refuse([...(await findings(git, changes, gate)), ...(await damagedAgeFiles(git, changes))]);
}

/** Each commit counts, and its message too: a push sends a line that a later commit has deleted. */
export async function refuseOutgoingCredentials(
  git: Git,
  base: string | undefined,
  tip: string | undefined,
  gate: Gate,
): Promise<void> {
  const commits = await messagesBetween(git, base, tip);
  const ids = commits.map(([id]) => id);
  const takeBack = base ? `git reset --soft ${shortId(ids[0] ?? '')}~` : 'git update-ref -d HEAD';
  const remedy = `Run \`${takeBack}\` in ${git.where}, which takes back the unpushed commits and keeps the files. Then sync again.`;
  const changes = await changesIn(git, ids);
  const inFiles = await findings(git, changes, gate);
  refuse([
    ...(await damagedAgeFiles(git, changes)),
    ...inFiles.map(({ message, commit = '' }) => ({
      message: `in commit ${shortId(commit)}, ${message}`,
      remedy,
    })),
    ...commits
      .filter(([, message]) => gate.holds(message))
      .map(([id]) => ({
        message: `the message of commit ${shortId(id)} has what looks like a credential`,
        remedy,
      })),
  ]);
}
