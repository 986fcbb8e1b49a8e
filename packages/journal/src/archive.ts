import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { bytesOf, ensureFolder, sha256 } from '@niwa/files';
import {
  type Archive,
  type Content,
  type Entry,
  type FileWriter,
  type Host,
  type Identity,
  isFileCopy,
  megabytes,
  NiwaError,
  parentOf,
  type Secrecy,
  type Step,
  type Writer,
} from '@niwa/model';
import {
  archivedCopies,
  archivedFiles,
  DIGEST,
  folderOf,
  isWhole,
  MOST_SEALED_BYTES,
  neededCopies,
  OURS,
  openCopy,
  unnamedFolderOf,
  WHOLE,
} from './archive-copies.ts';
import { formatJson } from './json.ts';
import { SealedFolders } from './sealed-folders.ts';
import { markSwept } from './sweep.ts';

const WHOLE_NAME = new RegExp(`${WHOLE}\\d{4}-\\d\\d-\\d\\d-[0-9a-f]{8}`, 'g');
const KEEP_MILLISECONDS = 90 * 24 * 60 * 60 * 1000;

/**
 * Copies are staged and synced before they get their name, so a name always means whole bytes. Whatever
 * holds a secret is sealed, whether or not its kind has said so.
 */
export class FileArchive implements Archive {
  readonly #machine: Host;
  readonly #files: FileWriter;
  readonly #writer: Writer;
  readonly #secrecy: Secrecy;
  readonly #folders?: SealedFolders;
  /** The resources that have had a folder moved here, or opened, in this run. */
  readonly #withFolders = new Set<Identity>();
  readonly #staging: string;
  /** A secret waits in memory to be sealed, so that it never lies on the disk as it is. */
  #staged: { from: string; to: string; ours: boolean; secret?: Uint8Array }[] = [];
  #count = 0;

  constructor(machine: Host, writer: Writer, secrecy: Secrecy) {
    this.#machine = machine;
    this.#writer = writer;
    this.#files = writer.files;
    this.#secrecy = secrecy;
    this.#folders = secrecy.vault && new SealedFolders(machine, writer, secrecy.vault);
    this.#staging = `${machine.paths.state}/staging`;
  }

  #pathOf(identity: Identity, digest: string): string {
    if (DIGEST.test(digest)) return `${folderOf(this.#machine, identity)}/${digest}`;
    throw new NiwaError('journal', {
      message: `the journal's record of ${identity} names "${digest}", which is not a digest`,
    });
  }

  keep(identity: Identity, content: Content, { ours = false, secret = false } = {}): string {
    const { scan } = this.#secrecy;
    if (scan?.words(identity) && !this.#machine.files.stat(folderOf(this.#machine, identity)))
      ensureFolder(
        this.#machine.files,
        this.#files,
        unnamedFolderOf(this.#machine, identity),
        0o700,
      );
    const isSecret = secret || !!scan?.holds(content);
    if (isSecret && this.#sizeOf(content) > MOST_SEALED_BYTES) {
      throw new NiwaError('machine', {
        message: `it holds a secret, and niwa cannot seal a copy of more than ${megabytes(MOST_SEALED_BYTES)}`,
        remedy: 'Move it out of the way yourself.',
      });
    }
    return this.#stage(folderOf(this.#machine, identity), content, ours, isSecret);
  }

  #sizeOf(content: Content): number {
    const isFile = isFileCopy(content);
    return isFile ? (this.#machine.files.follow(content.copyOf)?.size ?? 0) : content.length;
  }

  #stage(folder: string, content: Content, ours: boolean, isSecret: boolean): string {
    const { files } = this.#machine;
    ensureFolder(files, this.#files, this.#staging, 0o700);
    const from = `${this.#staging}/${++this.#count}`;
    const secret = isSecret ? bytesOf(files, content) : undefined;
    const digest = secret ? sha256(secret) : this.#files.create(from, content, 0o600);
    this.#staged.push({ from, to: `${folder}/${digest}`, ours, secret });
    return digest;
  }

  placeForFolder(identity: Identity): string {
    this.#expectPlainFolder(identity);
    const day = this.#machine.now().toISOString().slice(0, 10);
    return `${folderOf(this.#machine, identity)}/${WHOLE}${day}-${randomUUID().slice(0, 8)}`;
  }

  /** If this run dies before it has sealed that folder, the next one sweeps the whole archive. */
  #expectPlainFolder(identity: Identity): void {
    this.#withFolders.add(identity);
    markSwept(this.#machine, this.#files, undefined);
  }

  /** Opens the sealed files in the folders that a step names, for its undo. The run's end seals those that stay. */
  async unsealFolders({ identity, effect }: Step): Promise<void> {
    const names = formatJson(effect).match(WHOLE_NAME) ?? [];
    if (names.length === 0) return;
    this.#expectPlainFolder(identity);
    for (const { path } of archivedCopies(this.#machine, [identity]))
      if (names.some((name) => path.includes(`/${name}`))) await this.#folders?.unseal(path);
  }

  seal(identity: Identity): void {
    for (const { path } of archivedCopies(this.#machine, [identity]))
      if (this.#isPlainCopy(path)) this.#sealCopy(path);
  }

  #isPlainCopy(path: string): boolean {
    const fits = DIGEST.test(basename(path)) && this.#sizeOf({ copyOf: path }) <= MOST_SEALED_BYTES;
    return fits && this.#machine.files.digest(path) === basename(path);
  }

  #sealCopy(path: string): void {
    const ours = this.#machine.files.stat(path + OURS) !== undefined;
    this.#stage(parentOf(path), { copyOf: path }, ours, true);
  }

  /** Seals what holds a secret: in the folders that came in this run, or else in `everything`. */
  async sealSecrets({ everything }: { readonly everything: boolean }): Promise<void> {
    const { scan } = this.#secrecy;
    if (!scan) return;
    const paths = everything
      ? archivedFiles(this.#machine)
      : archivedCopies(this.#machine, this.#withFolders)
          .map(({ path }) => path)
          .filter((path) => isWhole(path) && !this.#folders?.isExamined(path));
    for (const path of paths) {
      if (isWhole(path)) await this.#folders?.seal(path, scan);
      else if (this.#isPlainCopy(path) && scan.holds({ copyOf: path })) this.#sealCopy(path);
      await this.flush();
    }
  }

  async open(identity: Identity, digest: string): Promise<Content> {
    const path = this.#pathOf(identity, digest);
    const content = await openCopy(this.#machine, this.#secrecy.vault, path);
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
      const { vault } = this.#secrecy;
      if (!vault) throw new Error('a secret cannot be archived without a vault to seal it');
      this.#files.create(from, await vault.seal(secret, this.#writer), 0o600);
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
