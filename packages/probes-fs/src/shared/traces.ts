// A secret that niwa has written under a key is known again by its trace, inside any text and without
// the vault. An empty file named after each trace outlives the line, as copies of the secret do.
import { ensureFolder, sha256 } from '@niwa/files';
import { type Claim, type FileWriter, field, groupBy, type Machine } from '@niwa/model';

/** A shorter line of a secret, such as a brace, gives nothing away. */
export const SHORTEST_PART = 6;

const folderOf = ({ paths }: Machine): string => `${paths.state}/traces`;

const sumOf = (bytes: Uint8Array): number => bytes.reduce((sum, byte) => sum + byte, 0);

/** The length and the checksum say which few stretches of a text are worth a digest. */
const hintOf = (length: number, sum: number): string => `${length}-${sum % 256}`;

/** One for the whole of a secret, and one for each of its lines. */
export function tracesOf(secret: string): string[] {
  const lines = secret.split('\n').filter((line) => line.trim().length >= SHORTEST_PART);
  const texts = new Set([secret, ...lines].map((text) => text.trim()).filter(Boolean));
  return Array.from(texts, (text) => Buffer.from(text)).map(
    (bytes) => `${hintOf(bytes.length, sumOf(bytes))}-${sha256(bytes)}`,
  );
}

function tracesIn(claims: Iterable<Claim>): string[] {
  return [...claims]
    .flatMap(({ spec }) => field(spec, 'traces') ?? [])
    .filter((trace): trace is string => /^\d+-\d+-[0-9a-f]{64}$/.test(String(trace)));
}

const keptTraces = (machine: Machine): string[] =>
  machine.files.list(folderOf(machine)).map(({ name }) => name);

export async function keepTraces(
  machine: Machine,
  files: FileWriter,
  claims: Iterable<Claim>,
): Promise<void> {
  const fresh = tracesIn(claims).filter(
    (trace) => !machine.files.stat(`${folderOf(machine)}/${trace}`),
  );
  if (fresh.length === 0) return;
  const folders = ensureFolder(machine.files, files, folderOf(machine), 0o700);
  for (const trace of fresh) files.append(`${folderOf(machine)}/${trace}`, '');
  await files.sync([...folders, folderOf(machine)]);
}

export type Tracer = (text: string | Uint8Array) => boolean;

/** Tells whether a text has, anywhere in it, a secret of these claims or of any earlier one. */
export function tracer(machine: Machine, claims: Iterable<Claim>): Tracer {
  const traces = new Set([...keptTraces(machine), ...tracesIn(claims)]);
  const byLength = [...groupBy(traces, (trace) => Number.parseInt(trace, 10))].map(
    ([length, own]) => ({ length, sums: new Set(own.map((trace) => Number(trace.split('-')[1]))) }),
  );
  return (text) => {
    const bytes = Buffer.from(text);
    return byLength.some(({ length, sums }) => {
      let sum = sumOf(bytes.subarray(0, length));
      for (let start = 0, end = length; end <= bytes.length; start++, end++) {
        const isLikely = sums.has(sum % 256);
        if (isLikely && traces.has(`${hintOf(length, sum)}-${sha256(bytes.subarray(start, end))}`))
          return true;
        sum += (bytes[end] ?? 0) - (bytes[start] ?? 0);
      }
      return false;
    });
  };
}
