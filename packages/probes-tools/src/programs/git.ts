import {
  type Command,
  gitCommand,
  lastLines,
  type Machine,
  NiwaError,
  type Tools,
  type Upstream,
} from '@niwa/model';

const ASK_SECONDS = 60;
/** Enough for a large clone on a slow line. */
const WORK_SECONDS = 30 * 60;

const WANTS_LOGIN =
  /terminal prompts disabled|Authentication failed|Permission denied \(|Host key verification/;
const LOGIN_REMEDY =
  'git may not ask niwa anything. Check the address with `git ls-remote`, and answer what that asks; a key with a passphrase needs `ssh-add`.';

/** git may repeat a login that `insteadOf` or a clone's own remote has put into the address. */
const complaintIn = (stderr: string): string | undefined =>
  lastLines(stderr.replace(/(?<=\bhttps?:\/\/)[^/\s]+@/g, ''));

/** A git command that only reports, with the time that is allowed for that. */
export function gitQuery(args: readonly string[]): Command {
  return gitCommand(args, { seconds: ASK_SECONDS });
}

/** Runs git, for what it prints. `task` ends the sentence "could not …". */
export async function runGit(
  { writer, signal }: Omit<Tools, 'archive'>,
  task: string,
  args: readonly string[],
  { remedy, ...options }: Pick<Command, 'input' | 'env'> & { readonly remedy?: string } = {},
): Promise<string> {
  const { failure, stdout, stderr } = await writer.run(
    gitCommand(args, { ...options, seconds: WORK_SECONDS, signal }),
  );
  if (!failure) return stdout;
  throw new NiwaError('machine', {
    message: `could not ${task}: ${failure}`,
    output: complaintIn(stderr),
    remedy: WANTS_LOGIN.test(stderr) ? LOGIN_REMEDY : remedy,
  });
}

export const looksLikeCommit = (ref: string): boolean => /^[0-9a-f]{7,64}$/.test(ref);

/** The commit that a branch or a tag has in the output of `git ls-remote`. A tag wins, as in git. */
export function commitIn(listing: string, ref: string): string | undefined {
  const commits = new Map(
    listing.split('\n').map((line) => [line.split('\t')[1], line.split('\t')[0]]),
  );
  return [ref, `refs/tags/${ref}`, `refs/heads/${ref}`]
    .flatMap((name) => commits.get(`${name}^{}`) ?? commits.get(name) ?? [])
    .at(0);
}

/** Whether a repository answers, and has this ref. `commit` is where that stands now. */
export async function askRemote(
  { query }: Machine,
  url: string,
  ref: string | undefined,
): Promise<Upstream & { commit?: string }> {
  const { failure, stdout, stderr } = await query(gitQuery(['ls-remote', '--', url]));
  if (failure) {
    const gone = /not found|does not appear to be a git repository/i.test(stderr);
    return {
      status: gone ? 'gone' : 'unreachable',
      detail: complaintIn(stderr)?.split('\n')[0] ?? failure,
    };
  }
  const commit = ref && commitIn(stdout, ref);
  return ref === undefined || commit || looksLikeCommit(ref)
    ? { status: 'there', commit }
    : { status: 'gone', detail: `it has no branch or tag ${ref}` };
}
