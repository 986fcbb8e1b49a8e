import type { Diagnostic, Machine } from '@niwa/model';

const ALLOW = 'niwa:allow';
/** A file larger than this is not a dotfile with a token in it. */
const MOST_SCANNED_BYTES = 32 * 1024 * 1024;
const NOT_SCANNED = ['.git', 'secrets', 'niwa.lock', '.luaurc'];

const PRIVATE_KEY = /PRIVATE KEY( BLOCK)?-----|AGE-SECRET-KEY-1\w{12}/;
/** At the start of a word, which in a quoted string may be just after `\n` or `\t`. */
const TOKEN = /(?:(?<![\w-])|(?<=\\[nrt]))(AKIA|ghp_|github_pat_|xoxb-|xoxp-|sk-ant-)[\w-]{12}/;
const PUBLIC_KEY = /(ssh-(rsa|dss|ed25519)|ecdsa-sha2-\w+)\S* AAAA[\w+/=]+/g;
const PUBLIC_BLOCK = /-----(BEGIN|END) [A-Z ]*(PUBLIC KEY|CERTIFICATE)/g;
const LONG_RUN = /[\w+/=-]{28,}/g;
const MOST_BITS_PER_CHARACTER = 4.6;

function looksRandom(run: string): boolean {
  if (run.length < 28 || ![/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(run))) return false;
  const counts = new Map<string, number>();
  for (const character of run) counts.set(character, (counts.get(character) ?? 0) + 1);
  const shares = [...counts.values()].map((count) => count / run.length);
  return (
    -shares.reduce((sum, share) => sum + share * Math.log2(share), 0) > MOST_BITS_PER_CHARACTER
  );
}

function findingIn(line: string, isText: boolean): string | undefined {
  if (PRIVATE_KEY.test(line)) return 'a private key';
  if (TOKEN.test(line)) return 'an access token';
  const runs = (isText && line.replace(PUBLIC_KEY, '').match(LONG_RUN)) || [];
  // A long path is random as a whole, though no part of it is.
  const words = runs.flatMap((run) => (run.startsWith('/') ? run.split('/') : run));
  return words.some(looksRandom) ? 'a password or a key' : undefined;
}

/** Each line of a file that looks like a credential. What it found is never repeated. */
export function scanForCredentials(file: string, bytes: Uint8Array): Diagnostic[] {
  // UTF-16 text is ASCII with a NUL beside each character, and starts with a mark that says so.
  const isUtf16 = ['fffe', 'feff'].includes(Buffer.from(bytes.subarray(0, 2)).toString('hex'));
  const isText = isUtf16 || !bytes.includes(0);
  let inPublicBlock = false;
  return Buffer.from(isUtf16 ? bytes.filter((byte) => byte !== 0) : bytes)
    .toString('latin1')
    .split('\n')
    .flatMap((line, index) => {
      const edges = Array.from(line.matchAll(PUBLIC_BLOCK), ([, edge]) => edge);
      const isPublic = inPublicBlock || edges.length > 0;
      if (edges.length > 0) inPublicBlock = edges.at(-1) === 'BEGIN';
      const what = line.includes(ALLOW) ? undefined : findingIn(line, isText && !isPublic);
      if (!what) return [];
      return {
        message: `line ${index + 1} of ${file} looks like a credential: ${what}`,
        remedy: `Keep it out of the repo. If it is not secret, put "${ALLOW}" in a comment on that line.`,
        location: { file, line: index + 1 },
        secret: true,
      };
    });
}

/** `name` is what the findings call the file. */
export function scanFile({ files }: Machine, path: string, name: string): Diagnostic[] {
  const stat = files.follow(path);
  const readable = stat?.type === 'file' && stat.size <= MOST_SCANNED_BYTES;
  return readable ? scanForCredentials(name, files.read(path)) : [];
}

export function scanRepo(machine: Machine, folder = ''): Diagnostic[] {
  const { files, paths } = machine;
  return files.list(`${paths.config}/${folder}`).flatMap(({ name, type }) => {
    if (NOT_SCANNED.includes(name) || type === 'link') return [];
    const file = folder + name;
    return type === 'directory'
      ? scanRepo(machine, `${file}/`)
      : scanFile(machine, `${paths.config}/${file}`, file);
  });
}

/** Whether a value, stored under `name`, would be refused by the scan. */
export function looksLikeCredential(name: string, value: string): boolean {
  return scanForCredentials(name, Buffer.from(`${name} = ${value}`)).length > 0;
}
