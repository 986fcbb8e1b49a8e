import { sha256 } from '@niwa/files';
import { type Completion, type Machine, NiwaError, type Tools, type Upstream } from '@niwa/model';
import { curl, DOWNLOAD_SECONDS, splitResponse, transferFault } from '../programs/curl.ts';
import { withScratch } from '../programs/scratch.ts';

const ASK_SECONDS = 60;

/** What starts on HTTPS stays on it, as the first download is what makes the pin. */
const settingsFor = (url: string): Record<string, string> => ({
  url,
  'proto-redir': url.startsWith('https:') ? '=https' : '=http,https',
});

function verdictOn(completion: Completion): Upstream {
  const fault = transferFault(completion);
  if (fault)
    return {
      status: 'unreachable',
      detail: fault.isCut ? `it was cut short (${fault.cause})` : fault.cause,
    };
  const { code } = splitResponse(completion.stdout);
  if (code < 300) return { status: 'there' };
  const detail = `the server answered ${code}`;
  if (code === 404 || code === 410) return { status: 'gone', detail };
  return { status: code === 429 ? 'rate-limited' : 'unreachable', detail };
}

/** Asks for one byte, as some servers refuse to give only the headers. */
export async function askServer(machine: Machine, url: string): Promise<Upstream> {
  const settings = { ...settingsFor(url), range: '0-0', output: '/dev/null' };
  return verdictOn(await machine.query(curl(machine, ASK_SECONDS, settings)));
}

/** Each target has its own, so that several can be fetched at once. */
export function scratchFor({ paths }: Machine, key: string): string {
  return `${paths.cache}/downloads/${sha256(key).slice(0, 16)}`;
}

/** Lends the downloaded file, with its hash. */
export function withDownload<T>(
  machine: Machine,
  { writer, signal }: Omit<Tools, 'archive'>,
  { key, url }: { key: string; url: string },
  use: (file: string, digest: string) => Promise<T>,
): Promise<T> {
  return withScratch(machine, writer, scratchFor(machine, key), async (folder) => {
    const output = `${folder}/download`;
    const command = curl(machine, DOWNLOAD_SECONDS, { ...settingsFor(url), output });
    const { status, detail } = verdictOn(await writer.run({ ...command, signal }));
    if (status === 'there') return use(output, machine.files.digest(output));
    throw new NiwaError('machine', {
      message: `could not download ${url}: ${detail}`,
      remedy: status === 'gone' ? 'Check the address.' : 'Check the network, then try again.',
    });
  });
}
