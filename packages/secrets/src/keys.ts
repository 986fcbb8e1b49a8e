import { ensureFolder, readText, replaceFile } from '@niwa/files';
import { type Machine, NiwaError, type Problem, type Writer } from '@niwa/model';
import { decrypt, loadAge, type Unopened } from './age-format.ts';

const IDENTITY = /^\s*(AGE-SECRET-KEY-1[0-9A-Z]+)\s*$/m;

export const ESCROW_NAME = 'seal-key';
/** The key's backup in the repo. */
export const ESCROW: string = `secrets/${ESCROW_NAME}.age`;

export const DAMAGED_BACKUP: Problem = {
  message: `${ESCROW} is damaged, and no passphrase gets a key out of it`,
  remedy:
    "Run `niwa seal-key backup --force` on a machine that has the key, or take an earlier version from git's history.",
};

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
  open(bytes: Uint8Array, { currentOnly = false } = {}): Promise<Uint8Array | Unopened> {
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
    const opened = await decrypt(escrow, { passphrase });
    if (opened === 'locked')
      throw new NiwaError('usage', {
        message: 'that passphrase does not open the backup',
        remedy: 'Try again.',
      });
    const text = opened === 'damaged' ? '' : new TextDecoder().decode(opened);
    const key = IDENTITY.exec(text)?.[1];
    if (!key) throw new NiwaError('config', DAMAGED_BACKUP);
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
