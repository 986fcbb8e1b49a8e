import { sha256 } from '@niwa/files';
import {
  type Diagnostic,
  type Machine,
  NiwaError,
  type Secret,
  type Vault,
  type Writer,
} from '@niwa/model';
import { auditAgeFiles, hasForeignKey } from './age-audit.ts';
import { Gate } from './gate.ts';
import { ESCROW, SealingKey } from './keys.ts';
import { openRecord, sealRecord } from './record-cipher.ts';
import {
  ageFileNames,
  ageFileOf,
  ageFiles,
  keychain,
  onePassword,
  RESTORE_KEY,
  type Source,
  withoutLineEnd,
} from './sources.ts';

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
    remedy: `Seal it as text, with \`base64 < FILE | niwa add secret ${name}\`. Render that into a file, and have a niwa.run decode it with \`base64 --decode\`.`,
  });
}

/** Secrets from the keychain, age files in the repo, and 1Password. Each is read once in a process. */
export class Secrets implements Vault {
  readonly key: SealingKey;
  readonly gate: Gate;
  /** Those that the config has named so far. */
  readonly named = new Map<string, Secret>();
  readonly #machine: Machine;
  readonly #sources: Readonly<Record<Place, Source>>;
  readonly #values = new Map<string, Promise<string>>();
  readonly #asked = new Set<string>();
  readonly #found = new Set<string>();

  constructor(machine: Machine) {
    this.key = new SealingKey(machine);
    this.gate = new Gate(machine);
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
    return !(await this.#mayBeShadowed(secret));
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

  async peek(secret: Secret): Promise<string | undefined> {
    if (this.#machine.sandbox || this.fingerprint(secret) === undefined) return undefined;
    if (await this.#mayBeShadowed(secret)) return undefined;
    return this.reveal({ ...secret, from: 'age' }).catch(() => undefined);
  }

  /** The value of each secret that the repo has an age file for, where that opens here. */
  async sealedValues(): Promise<Map<string, string>> {
    const values = new Map<string, string>();
    for (const name of ageFileNames(this.#machine)) {
      const value = await this.peek({ name, from: 'age' });
      if (value !== undefined) values.set(name, value);
    }
    return values;
  }

  /**
   * Has the gate learn the repo's age files that are new to this machine, as after a clone or a `git pull`.
   * Opening one raises no dialog. One that does not open here is for `doctor` to report.
   */
  async learnAgeFiles(): Promise<void> {
    const { files, paths, sandbox, unattended } = this.#machine;
    if (sandbox || unattended) return;
    for (const name of ageFileNames(this.#machine)) {
      const path = `${paths.config}/${ageFileOf(name)}`;
      if (!this.key.exists || files.follow(path)?.type !== 'file') continue;
      const digest = files.digest(path);
      if (this.gate.traces.hasLearnt(digest)) continue;
      const value = await this.#sources.age.read(name).catch(() => undefined);
      if (value !== undefined) this.gate.traces.learn(name, value, digest);
    }
  }

  /**
   * Has the gate learn each secret that the config names and that no apply has read here yet. This may
   * raise a dialog, so it is done only before something enters the repo.
   */
  async learnNamed(): Promise<void> {
    for (const secret of this.named.values()) {
      if (this.#machine.unattended || this.#asked.has(secret.name)) continue;
      this.#asked.add(secret.name);
      // One that cannot be had is for an apply to report.
      if (!this.gate.traces.hasName(secret.name)) await this.reveal(secret).catch(() => {});
    }
  }

  ensureKey(writer: Writer): Promise<void> {
    return this.key.ensure(writer);
  }

  sealRecord(text: string): string {
    return sealRecord(this.key.current(), text);
  }

  openRecord(sealed: string): string | undefined {
    return openRecord(this.key.all(), sealed);
  }

  seal(bytes: Uint8Array, writer: Writer): Promise<Uint8Array> {
    return this.key.seal(bytes, writer);
  }

  async unseal(bytes: Uint8Array): Promise<Uint8Array> {
    const plain = await this.key.open(bytes);
    if (typeof plain !== 'string') return plain;
    const message =
      'an archived copy is sealed, and is damaged or has a key that is not on this machine';
    throw new NiwaError('machine', { message, remedy: RESTORE_KEY });
  }

  /** A new secret's file. All of a repo's secrets share one key, so that one backup opens them all. */
  async sealSecret(
    name: string,
    value: string,
    writer: Writer,
  ): Promise<{ file: string; content: Uint8Array; text: string }> {
    const { files, paths } = this.#machine;
    if (this.#machine.sandbox) {
      const message = "a sandbox has a key of its own, which must not seal the real repo's secrets";
      throw new NiwaError('usage', { message, remedy: 'Run it without --sandbox-dir.' });
    }
    const file = ageFileOf(name);
    const audit = await auditAgeFiles(this.#machine);
    // Sealing a secret again is how it moves from a key that was set aside to the current one.
    const isMoving = audit.secrets.some((each) => each.name === name && each.state === 'older key');
    const awaitsKey = !this.key.exists && files.stat(`${paths.config}/${ESCROW}`) !== undefined;
    const foreign = awaitsKey || (hasForeignKey(audit) && !isMoving);
    if (foreign) {
      throw new NiwaError('usage', {
        message: "this repo's secrets are sealed with a key that this machine lacks",
        remedy: RESTORE_KEY,
      });
    }
    const text = withoutLineEnd(asText(name, value));
    if (text.trim() === '')
      throw new NiwaError('usage', { message: 'the secret is empty; nothing was stored' });
    if (/^-----BEGIN [A-Z\d ]+-----$/.test(text)) {
      throw new NiwaError('usage', {
        message: 'that is only the first line of a key; nothing was stored',
        remedy: `Give the whole file: \`niwa add secret ${name} < FILE\`.`,
      });
    }
    const content = await this.seal(Buffer.from(text), writer);
    this.gate.traces.learn(name, text, sha256(content));
    return { file, content, text };
  }

  /** Whether the keychain may answer for a secret before its age file is asked. */
  async #mayBeShadowed(secret: Secret): Promise<boolean> {
    return secret.from !== 'age' && this.mayExist({ ...secret, from: 'keychain' });
  }

  #sourcesOf(secret: Secret): Source[] {
    return placesOf(secret).map((place) => this.#sources[place]);
  }

  async #read(secret: Secret): Promise<string> {
    if (this.#machine.sandbox) return `<the secret ${secret.name}>`;
    for (const source of this.#sourcesOf(secret)) {
      const value = await source.read(secret.name);
      if (value === undefined) continue;
      this.gate.traces.learn(secret.name, asText(secret.name, value));
      return value;
    }
    throw new NiwaError('machine', missingSecret(secret));
  }
}
