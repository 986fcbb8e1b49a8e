import { randomUUID } from 'node:crypto';
import { bytesOf, ensureFolder, isSealed, sha256 } from '@niwa/files';
import {
  type Archive,
  type Content,
  type Entry,
  type FileWriter,
  type Host,
  type Identity,
  NiwaError,
  parentOf,
  type Step,
  type Vault,
  type Writer,
} from '@niwa/model';
import { formatJson } from './json.ts';

const DIGEST = /^[0-9a-f]{64}$/;
/**
 * An empty file with this ending says that niwa wrote the copy beside it. niwa 0.2 had `.written`,
 * which counts for nothing, because it put that on a person's bytes too.
 */
const OURS = '.output';
/** How the name of a folder starts that was moved here whole. */
const WHOLE = 'whole-';
const KEEP_MILLISECONDS = 90 * 24 * 60 * 60 * 1000;

const MOST_SEALED_BYTES = 256 * 1024 * 1024;

/** The layout is niwa 0.1's, so that its archives stay readable. */
function folderName(identity: Identity): string {
  const escaped = identity.replace(/[_/]/g, (character) => (character === '_' ? '__' : '_s'));
  if (Buffer.byteLength(escaped) <= 120) return escaped;
  const { read } = new TextEncoder().encodeInto(escaped, new Uint8Array(64));
  return `${escaped.slice(0, read)}-${sha256(identity).slice(0, 16)}`;
}

function folderOf(machine: Host, identity: Identity): string {
  return `${machine.paths.state}/archive/${folderName(identity)}`;
}

const isWhole = (path: string): boolean => path.startsWith(WHOLE, path.lastIndexOf('/') + 1);

export interface ArchivedCopy {
  readonly path: string;
  readonly when: Date;
}

/** Newest first. */
export function archivedCopies(machine: Host, spellings: Iterable<Identity>): ArchivedCopy[] {
  return [...new Set(spellings)]
    .map((identity) => folderOf(machine, identity))
    .flatMap((folder) =>
      machine.files
        .list(folder)
        .filter(({ name }) => DIGEST.test(name) || name.startsWith(WHOLE))
        .map(({ name }) => `${folder}/${name}`),
    )
    .map((path) => ({ path, when: new Date(machine.files.stat(path)?.modified ?? 0) }))
    .sort((a, b) => b.when.getTime() - a.when.getTime());
}

/** Whether a copy is encrypted, and so is not the bytes that it is named for. */
export function isSealedCopy({ files }: Host, path: string): boolean {
  const isSmall = !isWhole(path) && (files.stat(path)?.size ?? 0) <= MOST_SEALED_BYTES;
  return isSmall && files.digest(path) !== path.slice(-64) && isSealed(files.read(path));
}

function archivedFiles({ files, paths }: Host): string[] {
  return files
    .list(`${paths.state}/archive`)
    .map(({ name }) => `${paths.state}/archive/${name}`)
    .flatMap((folder) => files.list(folder).map(({ name }) => `${folder}/${name}`));
}

/** The copies that are not known to be niwa's own output, and so may be the only ones. */
export function personalCopies(machine: Host): string[] {
  const all = new Set(archivedFiles(machine));
  return [...all].filter(
    (path) => isWhole(path) || (DIGEST.test(path.slice(-64)) && !all.has(path + OURS)),
  );
}

/** Beside a copy's name, says that its loss is known. */
export const WRITTEN_OFF = '.damaged';

export interface ArchiveAudit {
  readonly copies: number;
  readonly sealed: number;
  readonly damaged: readonly string[];
  /** Copies that an undo would ask for. */
  readonly missing: readonly string[];
}

/** A step from before 0.3 does not say what it needs, but had only this one way to name a copy. */
function needsOf({ needs, effect }: Step): readonly string[] {
  return needs ?? formatJson(effect).match(/(?<="previous":")[0-9a-f]{64}(?=")/g) ?? [];
}

/** The paths of the copies that an undo could ask for. */
function neededCopies(machine: Host, applies: readonly Entry[]): Set<string> {
  const steps = applies.flatMap((entry) => entry.steps);
  return new Set(
    steps.flatMap((step) =>
      needsOf(step).map((digest) => `${folderOf(machine, step.identity)}/${digest}`),
    ),
  );
}

/** Checks each copy against its name. Sealed ones are opened only when a vault is given. */
export async function auditArchive(
  machine: Host,
  applies: readonly Entry[],
  vault?: Vault,
): Promise<ArchiveAudit> {
  const { files } = machine;
  const copies = archivedFiles(machine).filter((path) =>
    DIGEST.test(path.slice(path.lastIndexOf('/') + 1)),
  );
  const damaged: string[] = [];
  let sealed = 0;
  for (const path of copies) {
    if (files.digest(path) === path.slice(-64)) continue;
    const looksSealed = isSealedCopy(machine, path);
    if (looksSealed) sealed++;
    if (!looksSealed || (vault && !(await openCopy(machine, vault, path).catch(() => undefined))))
      damaged.push(path);
  }
  const needed = neededCopies(machine, applies);
  const missing = [...needed].filter(
    (path) => !files.stat(path) && !files.stat(path + WRITTEN_OFF),
  );
  return { copies: copies.length, sealed, damaged, missing };
}

/** A copy's content, if it is still what its name says. A sealed one is named for its plain text. */
async function openCopy(
  { files }: Host,
  vault: Vault | undefined,
  path: string,
): Promise<Content | undefined> {
  const [digest, stat] = [path.slice(-64), files.stat(path)];
  if (stat && files.digest(path) === digest) return { copyOf: path };
  const sealed = stat && stat.size <= MOST_SEALED_BYTES ? files.read(path) : undefined;
  const plain = sealed && isSealed(sealed) ? await vault?.unseal(sealed) : undefined;
  return plain && sha256(plain) === digest ? plain : undefined;
}

/** Copies are staged and synced before they get their name, so a name always means whole bytes. */
export class FileArchive implements Archive {
  readonly #machine: Host;
  readonly #files: FileWriter;
  readonly #writer: Writer;
  readonly #vault?: Vault;
  readonly #staging: string;
  /** A secret waits in memory to be sealed, so that it never lies on the disk as it is. */
  #staged: { from: string; to: string; ours: boolean; secret?: Uint8Array }[] = [];
  #count = 0;

  constructor(machine: Host, writer: Writer, vault: Vault | undefined) {
    this.#machine = machine;
    this.#writer = writer;
    this.#files = writer.files;
    this.#vault = vault;
    this.#staging = `${machine.paths.state}/staging`;
  }

  #pathOf(identity: Identity, digest: string): string {
    if (DIGEST.test(digest)) return `${folderOf(this.#machine, identity)}/${digest}`;
    throw new NiwaError('journal', {
      message: `the journal's record of ${identity} names "${digest}", which is not a digest`,
    });
  }

  keep(identity: Identity, content: Content, { ours = false, secret = false } = {}): string {
    const { files } = this.#machine;
    ensureFolder(files, this.#files, this.#staging, 0o700);
    const from = `${this.#staging}/${++this.#count}`;
    const bytes = secret ? bytesOf(files, content) : undefined;
    const digest = bytes ? sha256(bytes) : this.#files.create(from, content, 0o600);
    this.#staged.push({ from, to: this.#pathOf(identity, digest), ours, secret: bytes });
    return digest;
  }

  placeForFolder(identity: Identity): string {
    const day = this.#machine.now().toISOString().slice(0, 10);
    return `${folderOf(this.#machine, identity)}/${WHOLE}${day}-${randomUUID().slice(0, 8)}`;
  }

  seal(identity: Identity): void {
    const { files } = this.#machine;
    for (const { path } of archivedCopies(this.#machine, [identity])) {
      if (isWhole(path) || files.digest(path) !== path.slice(-64)) continue;
      const ours = files.stat(path + OURS) !== undefined;
      this.keep(identity, { copyOf: path }, { ours, secret: true });
    }
  }

  async open(identity: Identity, digest: string): Promise<Content> {
    const path = this.#pathOf(identity, digest);
    const content = await openCopy(this.#machine, this.#vault, path);
    if (content) return content;
    throw new NiwaError('journal', {
      message: `the archived copy ${path} is ${this.#machine.files.stat(path) ? 'damaged' : 'missing'}`,
      remedy: 'Restore it from a backup, or pass this step with `niwa undo --force`.',
    });
  }

  async flush(): Promise<void> {
    const staged = this.#staged;
    this.#staged = [];
    if (staged.length === 0) return;
    for (const { from, secret } of staged) {
      if (!secret) continue;
      if (!this.#vault) throw new Error('a secret cannot be archived without a vault to seal it');
      this.#files.create(from, await this.#vault.seal(secret, this.#writer), 0o600);
    }
    await this.#files.sync(staged.map(({ from }) => from));

    const { files } = this.#machine;
    const folders = staged.flatMap(({ from, to, ours }) => {
      const made = ensureFolder(files, this.#files, parentOf(to), 0o700);
      // Bytes that were ever a person's stay a person's.
      if (!ours) this.#files.remove(to + OURS);
      else if (!files.stat(to)) this.#files.append(to + OURS, '');
      this.#files.rename(from, to);
      return [...made, parentOf(to)];
    });
    await this.#files.sync(folders);
  }

  /** Staged copies were never relied on: their originals are still in place. */
  discardStaged(): void {
    for (const { name } of this.#machine.files.list(this.#staging)) {
      this.#files.remove(`${this.#staging}/${name}`);
    }
  }

  /** Takes only old copies of what niwa itself wrote, and none that an undo could ask for. */
  prune(applies: readonly Entry[]): void {
    const { files } = this.#machine;
    const cutoff = this.#machine.now().getTime() - KEEP_MILLISECONDS;
    const old = archivedFiles(this.#machine)
      .filter((path) => path.endsWith(OURS))
      .map((path) => path.slice(0, -OURS.length))
      .filter((path) => (files.stat(path)?.modified ?? 0) < cutoff);
    if (old.length === 0) return;

    const needed = neededCopies(this.#machine, applies);
    for (const path of old.filter((copy) => !needed.has(copy))) {
      this.#files.remove(path);
      this.#files.remove(path + OURS);
      this.#files.removeDirectory(parentOf(path));
    }
  }
}
