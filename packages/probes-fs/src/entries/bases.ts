import { ensureFolder, sha256 } from '@niwa/files';
import { gitCommand, type Machine, type Memory, type Writer } from '@niwa/model';
import { resolvePath } from './entry.ts';
import type { Spec } from './spec.ts';

// A base is the text that was acknowledged for a file with a source, kept so that two sides' edits
// can be merged. Losing one only means a question, so they are not synced and always checked.

const MOST_BASE_BYTES = 1024 * 1024;
const KEEP_MILLISECONDS = 90 * 24 * 60 * 60 * 1000;
/** The mode of a base that is no longer in use and holds no secret, which need not be scanned again. */
const SCANNED = 0o400;
const MERGE_SECONDS = 30;

const folderOf = ({ paths }: Machine): string => `${paths.state}/bases`;

/** The text of a file, if it is small, is text and has this digest. */
function textWith({ files }: Machine, path: string, digest: string): Uint8Array | undefined {
  try {
    const stat = files.follow(path);
    if (stat?.type !== 'file' || stat.size > MOST_BASE_BYTES) return undefined;
    const bytes = files.read(path);
    return !bytes.includes(0) && sha256(bytes) === digest ? bytes : undefined;
  } catch {
    return undefined;
  }
}

export function keepBases(
  machine: Machine,
  { acknowledged, scan }: Memory<Spec>,
  { files }: Writer,
): void {
  const folder = folderOf(machine);
  const kept = new Set(machine.files.list(folder).map(({ name }) => name));
  const wanted = new Set<string>();
  for (const [key, { spec, bytes: digest }] of acknowledged) {
    const source = spec.source;
    if (source === undefined || digest === undefined || wanted.has(digest)) continue;
    wanted.add(digest);
    if (kept.has(digest)) continue;
    const text =
      textWith(machine, machine.locate(key), digest) ??
      textWith(machine, resolvePath(machine, source), digest);
    if (!text) continue;
    if (kept.size === 0) ensureFolder(machine.files, files, folder, 0o700);
    files.create(`${folder}/${digest}`, text, 0o600);
    kept.add(digest);
  }
  // An undo may bring an older acknowledgement back, so its base stays for a while, unless it
  // has a credential that the source no longer has.
  const cutoff = machine.now().getTime() - KEEP_MILLISECONDS;
  for (const path of [...kept]
    .filter((digest) => !wanted.has(digest))
    .map((digest) => `${folder}/${digest}`)) {
    const { modified = 0, mode } = machine.files.stat(path) ?? {};
    if (modified < cutoff || (mode !== SCANNED && scan?.holds({ copyOf: path })))
      files.remove(path);
    else if (mode !== SCANNED) files.setMode(path, SCANNED);
  }
}

/** Both sides' edits to the acknowledged text, or nothing if they overlap or it was not kept. */
export async function merge(
  machine: Machine,
  acknowledged: string,
  source: string,
  live: string,
): Promise<Uint8Array | undefined> {
  const base = `${folderOf(machine)}/${acknowledged}`;
  if (!textWith(machine, base, acknowledged)) return undefined;
  const { failure, stdout } = await machine.query(
    gitCommand(['merge-file', '--stdout', source, base, live], {
      seconds: MERGE_SECONDS,
      binary: true,
    }),
  );
  return failure ? undefined : Buffer.from(stdout, 'latin1');
}
