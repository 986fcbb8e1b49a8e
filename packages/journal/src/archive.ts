import { randomUUID } from 'node:crypto';
import { bytesOf, ensureFolder, sha256 } from '@niwa/files';
import {
  type Archive,
  type Content,
  type Entry,
  type FileWriter,
  type Host,
  type Identity,
  NiwaError,
  parentOf,
  type Vault,
  type Writer,
} from '@niwa/model';
import {
  archivedCopies,
  archivedFiles,
  DIGEST,
  folderOf,
  isWhole,
  neededCopies,
  OURS,
  openCopy,
  WHOLE,
} from './archive-copies.ts';

const KEEP_MILLISECONDS = 90 * 24 * 60 * 60 * 1000;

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
