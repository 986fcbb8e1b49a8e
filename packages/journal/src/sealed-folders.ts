// A folder goes to the archive by a rename, as it stands. Each file in it that holds a secret is then
// encrypted in its place, and a list beside the folder names those, so that undo can open them again.
import { basename } from 'node:path';
import { ensureFolder, readText, replaceFile, sha256 } from '@niwa/files';
import {
  type CredentialScan,
  type Host,
  NiwaError,
  parentOf,
  systemCode,
  type Vault,
  type Writer,
} from '@niwa/model';
import * as z from 'zod';
import { MOST_SEALED_BYTES } from './archive-copies.ts';

/** Each file's path in the folder, with the digest of its plain bytes. */
const sealedList = z.array(z.tuple([z.string(), z.string()]));

const listOf = (folder: string): string => `${parentOf(folder)}/sealed-in-${basename(folder)}`;

/** What its owner may not read is no plain copy. */
function unlessDenied<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch (error) {
    if (systemCode(error) === 'EACCES') return undefined;
    throw error;
  }
}

export class SealedFolders {
  readonly #machine: Host;
  readonly #writer: Writer;
  readonly #vault: Vault;

  constructor(machine: Host, writer: Writer, vault: Vault) {
    this.#machine = machine;
    this.#writer = writer;
    this.#vault = vault;
  }

  /** Whether `seal` has been through a folder since it came to the archive. */
  isExamined(folder: string): boolean {
    return this.#machine.files.stat(listOf(folder)) !== undefined;
  }

  /** The list is durable first, so a crash leaves no sealed file that undo would not open. */
  async seal(folder: string, scan: CredentialScan): Promise<void> {
    const { files } = this.#machine;
    const list = new Map(this.#list(folder));
    // Ciphertext can look like a credential, and undo opens a file only once.
    const isSealedAlready = (name: string): boolean =>
      list.has(name) && list.get(name) !== files.digest(folder + name);
    const found = this.#filesIn(folder).filter((name) =>
      unlessDenied(() => !isSealedAlready(name) && scan.holds({ copyOf: folder + name })),
    );
    for (const name of found) list.set(name, files.digest(folder + name));
    await replaceFile(this.#writer.files, listOf(folder), JSON.stringify([...list]), 0o600);
    for (const path of found.map((name) => folder + name))
      await this.#replace(path, await this.#vault.seal(files.read(path), this.#writer));
  }

  async unseal(folder: string): Promise<void> {
    const { files } = this.#machine;
    for (const [name, digest] of this.#list(folder)) {
      const path = folder + name;
      if (!files.stat(path) || files.digest(path) === digest) continue;
      const plain = await this.#vault.unseal(files.read(path));
      if (sha256(plain) !== digest)
        throw new NiwaError('journal', { message: `the archived file ${path} is damaged` });
      await this.#replace(path, plain);
    }
    this.#writer.files.remove(listOf(folder));
  }

  /**
   * What follows `path` in the path of each file at or below it that could be sealed. One of another
   * owner's, as in an app that root installed, is not niwa's to rewrite.
   */
  #filesIn(path: string): string[] {
    const { files, paths } = this.#machine;
    const owner = files.follow(paths.state)?.owner;
    const visit = (suffix: string): string[] => {
      const stat = files.stat(path + suffix);
      if (!stat || stat.owner !== owner) return [];
      if (stat.type === 'file') return stat.size <= MOST_SEALED_BYTES ? [suffix] : [];
      const entries = stat.type === 'directory' && unlessDenied(() => files.list(path + suffix));
      return entries ? entries.flatMap(({ name }) => visit(`${suffix}/${name}`)) : [];
    };
    return visit('');
  }

  #list(folder: string): z.infer<typeof sealedList> {
    return sealedList.parse(JSON.parse(readText(this.#machine.files, listOf(folder)) ?? '[]'));
  }

  /** The new file is built outside the folder, which a crash must not leave with a stray one. */
  async #replace(path: string, bytes: Uint8Array): Promise<void> {
    const [reader, files] = [this.#machine.files, this.#writer.files];
    const [stat, parent] = [reader.stat(path), reader.stat(parentOf(path))];
    if (!stat || !parent) return;
    const staged = `${this.#machine.paths.state}/staging/in-folder`;
    ensureFolder(reader, files, parentOf(staged), 0o700);
    files.remove(staged);
    files.create(staged, bytes, 0o600);
    files.setTraits(staged, { ...stat, attributes: reader.attributes(path) });
    files.setMode(staged, stat.mode);
    files.setModified(staged, stat.modified);
    await files.sync([staged]);
    files.setMode(parentOf(path), parent.mode | 0o200);
    files.rename(staged, path);
    files.setMode(parentOf(path), parent.mode);
    await files.sync([parentOf(path)]);
  }
}
