// The credential gate for what a sync commits and pushes.
import { type Diagnostic, NiwaError } from '@niwa/model';
import { scanForCredentials } from '@niwa/secrets';
import { looksLikeCredential } from '../credentials.ts';
import type { Git } from './git-runner.ts';
import { changesIn, type FileChange, messagesBetween, readBlobs, shortId } from './objects.ts';

const MOST_REPORTED = 20;
const NIWAS_OWN = ['niwa.lock', '.luaurc'];
const SEALED = /^(age-encryption\.org\/v1\n|-----BEGIN AGE ENCRYPTED FILE-----)/;

/** Whether the config calls a file not secret. */
export type Exempt = (file: string) => boolean;

const linesOf = (bytes: Buffer | undefined): string[] =>
  bytes?.toString('latin1').split('\n') ?? [];

/** Only the lines that a change brings: the others are an earlier commit's to answer for. */
async function findings(
  git: Git,
  changes: readonly FileChange[],
  isExempt: Exempt,
): Promise<(Diagnostic & Pick<FileChange, 'commit'>)[]> {
  const scanned = changes.filter(
    ({ file, mode, after }) =>
      after && mode.startsWith('100') && !NIWAS_OWN.includes(file) && !isExempt(file),
  );
  const blobs = await readBlobs(
    git,
    scanned.flatMap(({ before, after = '' }) => [...before, after]),
  );
  return scanned.flatMap(({ file, before, after = '', commit }) => {
    const bytes = blobs.get(after);
    if (!bytes || SEALED.test(bytes.toString('latin1', 0, 40))) return [];
    const suspicions = scanForCredentials(file, bytes);
    if (suspicions.length === 0) return [];
    const old = new Set(before.flatMap((id) => linesOf(blobs.get(id))));
    const lines = linesOf(bytes);
    return suspicions
      .filter(({ location }) => !old.has(lines[location.line - 1] ?? '\n'))
      .map((suspicion) => ({ ...suspicion, commit }));
  });
}

function refuse(found: readonly Diagnostic[]): void {
  if (found.length > 0) throw new NiwaError('config', ...found.slice(0, MOST_REPORTED));
}

export async function refuseCredentials(
  git: Git,
  changes: readonly FileChange[],
  isExempt: Exempt,
): Promise<void> {
  refuse(await findings(git, changes, isExempt));
}

/** Each commit counts, and its message too: a push sends a line that a later commit has deleted. */
export async function refuseOutgoingCredentials(
  git: Git,
  base: string | undefined,
  tip: string | undefined,
  isExempt: Exempt,
): Promise<void> {
  const commits = await messagesBetween(git, base, tip);
  const ids = commits.map(([id]) => id);
  const takeBack = base ? `git reset --soft ${shortId(ids[0] ?? '')}~` : 'git update-ref -d HEAD';
  const remedy = `Run \`${takeBack}\` in ${git.where}, which takes back the unpushed commits and keeps the files. Then sync again.`;
  const inFiles = await findings(git, await changesIn(git, ids), isExempt);
  refuse([
    ...inFiles.map(({ message, commit = '' }) => ({
      message: `in commit ${shortId(commit)}, ${message}`,
      remedy,
    })),
    ...commits
      .filter(([, message]) => looksLikeCredential(message))
      .map(([id]) => ({
        message: `the message of commit ${shortId(id)} has what looks like a credential`,
        remedy,
      })),
  ]);
}
