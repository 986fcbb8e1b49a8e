import { gitHubSite } from '@niwa/kind';
import { type Completion, type Machine, NiwaError, type Tools, type Upstream } from '@niwa/model';
import * as z from 'zod';
import { curl, DOWNLOAD_SECONDS, splitResponse, transferFault } from '../programs/curl.ts';

/** The pattern of `owner/repo`, at the end of a text or before an `@`. */
export const REPO = String.raw`(?!\.\.?/)[\w.-]+/(?!\.\.?(@|$))[\w.-]+`;

const ASK_SECONDS = 60;

const release = z.object({
  tag_name: z.string(),
  assets: z.array(z.object({ name: z.string(), digest: z.string().nullish() })),
});

export type Release = z.infer<typeof release>;

/** A request that failed, sorted by what that says of the thing asked for. */
export class GitHubError extends NiwaError {
  readonly status: Exclude<Upstream['status'], 'there'>;

  constructor(status: GitHubError['status'], message: string, remedy: string) {
    super('machine', { message, remedy });
    this.status = status;
  }
}

function bodyOf(what: string, completion: Completion): string {
  const fault = transferFault(completion);
  if (fault) {
    const message = fault.isCut
      ? `the download of ${what} was cut short (${fault.cause})`
      : `GitHub is unreachable for ${what} (${fault.cause})`;
    throw new GitHubError('unreachable', message, 'Check the network, then try again.');
  }
  const { code, headers, body } = splitResponse(completion.stdout);
  if (code === 404 || code === 410) {
    throw new GitHubError(
      'gone',
      `GitHub has no ${what}`,
      'Check the name, and run `niwa update` if it has moved.',
    );
  }
  if (
    code === 429 ||
    (code === 403 && /^(x-ratelimit-remaining: *0\s*$|retry-after:)/im.test(headers))
  ) {
    const reset = Number(/^x-ratelimit-reset: *(\d{1,11})/im.exec(headers)?.[1]);
    const until = reset ? ` until ${new Date(reset * 1000).toISOString().slice(11, 16)} UTC` : '';
    throw new GitHubError(
      'rate-limited',
      `GitHub's rate limit is used up${until}`,
      'Wait, or set GITHUB_TOKEN for a higher one.',
    );
  }
  if (code >= 300) {
    const remedy = code === 401 ? 'Check GITHUB_TOKEN.' : 'Try again later.';
    throw new GitHubError('unreachable', `GitHub answered ${code} for ${what}`, remedy);
  }
  return body;
}

export class GitHub {
  readonly site: string;
  readonly #machine: Machine;
  readonly #api: string;

  constructor(machine: Machine) {
    this.site = gitHubSite(machine);
    this.#api = (machine.variable('NIWA_GITHUB_API') ?? 'https://api.github.com').replace(
      /\/+$/,
      '',
    );
    this.#machine = machine;
  }

  /** The release with this tag, or else the one that its maintainers call the latest. */
  async release(repo: string, tag?: string): Promise<Release> {
    const path = tag === undefined ? 'latest' : `tags/${encodeURIComponent(tag)}`;
    const what = `release ${tag === undefined ? '' : `${tag} `}of ${repo}`;
    const token = this.#machine.variable('GITHUB_TOKEN')?.trim();
    const command = curl(this.#machine, ASK_SECONDS, {
      url: `${this.#api}/repos/${repo}/releases/${path}`,
      ...(token && { header: `Authorization: Bearer ${token}` }),
    });
    const body = bodyOf(what, await this.#machine.query(command));
    try {
      return release.parse(JSON.parse(body));
    } catch {
      throw new GitHubError(
        'unreachable',
        `the answer for the ${what} is not GitHub's`,
        'Check the network, then try again.',
      );
    }
  }

  /** Downloads take no token, and do not count against the rate limit. */
  async download(
    repo: string,
    tag: string,
    name: string,
    to: string,
    { writer, signal }: Omit<Tools, 'archive'>,
  ): Promise<void> {
    const path = [...tag.split('/'), name].map(encodeURIComponent).join('/');
    const url = `${this.site}/${repo}/releases/download/${path}`;
    const command = curl(this.#machine, DOWNLOAD_SECONDS, { url, output: to });
    bodyOf(`${name} of ${repo} ${tag}`, await writer.run({ ...command, signal }));
  }
}
