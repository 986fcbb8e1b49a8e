import { hasSettled } from '@niwa/machine';
import type { FileReader, Machine, Stat } from '@niwa/model';

const DIGEST_LENGTH = 64;
/** Opening a file takes about as long as hashing this much of it. */
const OPENING_BYTES = 16 * 1024;

/** Files' digests, each good for as long as its file has the same signature. */
export class Digests {
  readonly #files: FileReader;
  readonly #now: number;
  /** Records of a path, a NUL, a digest, the signature that it was taken under, and a NUL. */
  readonly #kept: string;
  /** By path, where its digest starts. Numbers take much less room than pieces of the text. */
  readonly #index = new Map<string, number>();
  readonly #confirmed = new Set<number>();
  /** By path, the digest and the signature of what has been hashed. */
  readonly #fresh = new Map<string, string>();
  #hashedBytes = 0;

  constructor(machine: Machine, kept = '') {
    this.#files = machine.files;
    this.#now = machine.now().getTime();
    this.#kept = kept;
    for (let [at, end] = [0, kept.indexOf('\0')]; end > at; end = kept.indexOf('\0', at)) {
      this.#index.set(kept.slice(at, end), end + 1);
      at = kept.indexOf('\0', end + 1) + 1 || kept.length;
    }
  }

  of(path: string, seen: Stat | undefined = this.#files.follow(path)): string {
    if (!seen || !hasSettled(seen, this.#now)) return this.#files.digest(path);
    const at = this.#index.get(path);
    if (at !== undefined && this.#kept.startsWith(`${seen.signature}\0`, at + DIGEST_LENGTH)) {
      this.#confirmed.add(at);
      return this.#kept.slice(at, at + DIGEST_LENGTH);
    }
    let record = this.#fresh.get(path);
    if (record?.slice(DIGEST_LENGTH) !== seen.signature) {
      record = this.#files.digest(path) + seen.signature;
      this.#fresh.set(path, record);
      this.#hashedBytes += seen.size + OPENING_BYTES;
    }
    return record.slice(0, DIGEST_LENGTH);
  }

  /** Those that were asked for. Nothing, while hashing a few files again is less work than writing it all. */
  get toKeep(): string | undefined {
    const kept = this.#kept;
    if (this.#hashedBytes <= kept.length) return undefined;
    const confirmed = [...this.#index].flatMap(([path, at]) =>
      this.#confirmed.has(at) ? `${path}\0${kept.slice(at, kept.indexOf('\0', at))}\0` : [],
    );
    return [
      ...confirmed,
      ...Array.from(this.#fresh, ([path, record]) => `${path}\0${record}\0`),
    ].join('');
  }
}
