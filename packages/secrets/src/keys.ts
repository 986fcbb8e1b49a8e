import { ensureFolder, readText, replaceFile } from '@niwa/files';
import { type Machine, NiwaError, type Writer } from '@niwa/model';

const IDENTITY = /^\s*(AGE-SECRET-KEY-1[0-9A-Z]+)\s*$/m;

const loadAge = (): Promise<typeof import('age-encryption')> => import('age-encryption');

/** Opens a binary or an armoured age file, or gives nothing if these do not fit it. */
async function decrypt(
  bytes: Uint8Array,
  using: { keys?: readonly string[]; passphrase?: string },
): Promise<Uint8Array | undefined> {
  const { Decrypter, armor } = await loadAge();
  try {
    const decrypter = new Decrypter();
    for (const key of using.keys ?? []) decrypter.addIdentity(key);
    if (using.passphrase) decrypter.addPassphrase(using.passphrase);
    const text = new TextDecoder().decode(bytes).trim();
    return await decrypter.decrypt(text.startsWith('-----BEGIN') ? armor.decode(text) : bytes);
  } catch {
    return undefined;
  }
}

/** The age key that seals this machine's secrets and archives. None is ever overwritten or deleted. */
export class SealingKey {
  readonly #machine: Machine;
  readonly #path: string;

  constructor(machine: Machine) {
    this.#machine = machine;
    this.#path = `${machine.paths.state}/seal.key`;
  }

  get exists(): boolean {
    return this.#machine.files.stat(this.#path) !== undefined;
  }

  async ensure(writer: Writer): Promise<void> {
    if (!this.exists) await this.#write(writer, await (await loadAge()).generateX25519Identity());
  }

  async seal(bytes: Uint8Array, writer: Writer): Promise<Uint8Array> {
    const { Encrypter, identityToRecipient } = await loadAge();
    await this.ensure(writer);
    const encrypter = new Encrypter();
    encrypter.addRecipient(await identityToRecipient(this.current()));
    return encrypter.encrypt(bytes);
  }

  /** Keys that were set aside still open what they sealed, unless only the current one will do. */
  open(bytes: Uint8Array, { currentOnly = false } = {}): Promise<Uint8Array | undefined> {
    return decrypt(bytes, { keys: this.all({ currentOnly }) });
  }

  /** The current key, and those that were set aside. */
  all({ currentOnly = false } = {}): string[] {
    const { files, paths } = this.#machine;
    return files
      .list(paths.state)
      .filter(({ name }) => (currentOnly ? name === 'seal.key' : /^seal\.key(\.\d+)?$/.test(name)))
      .flatMap(
        ({ name }) => IDENTITY.exec(readText(files, `${paths.state}/${name}`) ?? '')?.[1] ?? [],
      );
  }

  /** The key file, encrypted with a passphrase. */
  async escrow(passphrase: string): Promise<Uint8Array> {
    this.current();
    const encrypter = new (await loadAge()).Encrypter();
    encrypter.setPassphrase(passphrase);
    return encrypter.encrypt(this.#machine.files.read(this.#path));
  }

  /** `confirm` is asked before another key is set aside. Returns where that one went. */
  async restore(
    escrow: Uint8Array,
    passphrase: string,
    writer: Writer,
    confirm: () => Promise<void>,
  ): Promise<string | undefined> {
    const text = new TextDecoder().decode(await decrypt(escrow, { passphrase }));
    const key = IDENTITY.exec(text)?.[1];
    if (!key)
      throw new NiwaError('usage', {
        message: 'that passphrase does not open the backup',
        remedy: 'Try again.',
      });
    const { files } = this.#machine;
    if (readText(files, this.#path)?.includes(key)) return undefined;

    let aside: string | undefined;
    if (this.exists) {
      await confirm();
      for (let count = 1; !aside || files.stat(aside); count++) aside = `${this.#path}.${count}`;
      await replaceFile(writer.files, aside, files.read(this.#path), 0o600);
    }
    await this.#write(writer, text);
    return aside;
  }

  current(): string {
    const key = IDENTITY.exec(readText(this.#machine.files, this.#path) ?? '')?.[1];
    if (key) return key;
    throw new NiwaError('machine', {
      message: this.exists
        ? `${this.#path} holds no age key`
        : 'this machine has no sealing key yet',
      remedy: '`niwa add secret` makes one, and `niwa seal-key restore` brings yours back.',
    });
  }

  async #write({ files }: Writer, text: string): Promise<void> {
    await files.sync(ensureFolder(this.#machine.files, files, this.#machine.paths.state, 0o700));
    await replaceFile(files, this.#path, text, 0o600);
  }
}
