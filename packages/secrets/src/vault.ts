import {
  type Diagnostic,
  type Machine,
  NiwaError,
  type Secret,
  type Vault,
  type Writer,
} from '@niwa/model';
import { Exemptions } from './exemptions.ts';
import { SealingKey } from './keys.ts';
import {
  ageFileOf,
  ageFiles,
  keychain,
  onePassword,
  RESTORE_KEY,
  type Source,
  withoutLineEnd,
} from './sources.ts';

export const ESCROW = ageFileOf('seal-key');

type Place = 'keychain' | 'age' | 'op';

/** Where a secret is looked for, in order. */
function placesOf({ from }: Secret): Place[] {
  if (from === 'op' || from === 'external') return ['op'];
  return from === 'keychain' || from === 'age' ? [from] : ['keychain', 'age'];
}

export function missingSecret(secret: Secret): Diagnostic {
  const { name, from } = secret;
  const where = {
    keychain: 'in the keychain (service "niwa")',
    age: `at ${ageFileOf(name)}`,
    op: 'in 1Password',
  };
  const looked = placesOf(secret).map((place) => where[place]);
  return {
    message: `there is no secret called "${name}" ${looked.join(' or ')}`,
    remedy:
      from === 'keychain'
        ? `Run \`security add-generic-password -s niwa -a ${name} -w\`.`
        : `Run \`niwa add secret ${name}\`.`,
    mark: name,
  };
}

/** Bytes that are not UTF-8 have been replaced by now, and a wrong secret is worse than none. */
function asText(name: string, value: string): string {
  if (!value.includes('\uFFFD')) return value;
  throw new NiwaError('usage', {
    message: `the secret "${name}" is not UTF-8 text`,
    remedy: 'Store it in base64.',
  });
}

/** Secrets from the keychain, age files in the repo, and 1Password. Each is read once in a process. */
export class Secrets implements Vault {
  readonly key: SealingKey;
  readonly exemptions = new Exemptions();
  readonly #machine: Machine;
  readonly #sources: Readonly<Record<Place, Source>>;
  readonly #values = new Map<string, Promise<string>>();
  readonly #found = new Set<string>();

  constructor(machine: Machine) {
    this.key = new SealingKey(machine);
    this.#machine = machine;
    this.#sources = {
      keychain: keychain(machine),
      age: ageFiles(machine, this.key),
      op: onePassword(machine),
    };
  }

  /** False only when it is certain that the secret is nowhere. */
  async mayExist(secret: Secret): Promise<boolean> {
    const id = JSON.stringify(secret);
    if (this.#machine.sandbox || this.#machine.unattended || this.#found.has(id)) return true;
    // The age file is the cheaper look, and which of them has it does not matter here.
    for (const source of this.#sourcesOf(secret).toReversed()) {
      if (await source.mayHave(secret.name)) return Boolean(this.#found.add(id));
    }
    return false;
  }

  /** Whether only an age file has it, and there is no key here to open that with. */
  async lacksKey(secret: Secret): Promise<boolean> {
    if (this.key.exists || this.fingerprint(secret) === undefined) return false;
    return secret.from === 'age' || !(await this.mayExist({ ...secret, from: 'keychain' }));
  }

  fingerprint(secret: Secret): string | undefined {
    const { files, paths } = this.#machine;
    const path = `${paths.config}/${ageFileOf(secret.name)}`;
    const applies =
      this.#sourcesOf(secret).includes(this.#sources.age) && files.follow(path)?.type === 'file';
    return applies ? files.digest(path).slice(0, 16) : undefined;
  }

  reveal(secret: Secret): Promise<string> {
    const id = JSON.stringify(secret);
    const value = this.#values.get(id) ?? this.#read(secret);
    this.#values.set(id, value);
    // A later step may install the tool that was lacking.
    value.catch(() => this.#values.delete(id));
    return value;
  }

  seal(bytes: Uint8Array, writer: Writer): Promise<Uint8Array> {
    return this.key.seal(bytes, writer);
  }

  async unseal(bytes: Uint8Array): Promise<Uint8Array> {
    const plain = await this.key.open(bytes);
    if (plain) return plain;
    const message =
      'an archived copy is sealed, and is damaged or has a key that is not on this machine';
    throw new NiwaError('machine', { message, remedy: RESTORE_KEY });
  }

  /** A new secret's file. All of a repo's secrets share one key, so that one backup opens them all. */
  async sealSecret(
    name: string,
    value: string,
    writer: Writer,
  ): Promise<{ file: string; content: Uint8Array }> {
    const { files, paths } = this.#machine;
    if (this.#machine.sandbox) {
      const message = "a sandbox has a key of its own, which must not seal the real repo's secrets";
      throw new NiwaError('usage', { message, remedy: 'Run it without --sandbox-dir.' });
    }
    const file = ageFileOf(name);
    const others = files
      .list(`${paths.config}/secrets`)
      .map((entry) => `secrets/${entry.name}`)
      .filter((each) => each.endsWith('.age'));
    const sample = others.find((each) => each !== ESCROW);
    const foreign = sample
      ? !(await this.key.open(files.read(`${paths.config}/${sample}`), { currentOnly: true }))
      : others.includes(ESCROW) && !this.key.exists;
    if (foreign) {
      throw new NiwaError('usage', {
        message: "this repo's secrets are sealed with a key that this machine lacks",
        remedy: RESTORE_KEY,
      });
    }
    const text = withoutLineEnd(asText(name, value));
    if (text === '')
      throw new NiwaError('usage', { message: 'the secret is empty; nothing was stored' });
    return { file, content: await this.seal(Buffer.from(text), writer) };
  }

  #sourcesOf(secret: Secret): Source[] {
    return placesOf(secret).map((place) => this.#sources[place]);
  }

  async #read(secret: Secret): Promise<string> {
    if (this.#machine.sandbox) return `<the secret ${secret.name}>`;
    for (const source of this.#sourcesOf(secret)) {
      const value = await source.read(secret.name);
      if (value !== undefined) return asText(secret.name, value);
    }
    throw new NiwaError('machine', missingSecret(secret));
  }
}
