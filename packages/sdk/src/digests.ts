import { hasSettled } from '@niwa/machine';
import type { FileReader, Machine, Stat } from '@niwa/model';

const DIGEST_LENGTH = 64;
/** Opening a file takes about as long as hashing this much of it. */
const OPENING_BYTES = 16 * 1024;

/** Files' digests, each good for as long as its file has the same signature. */
export class Digests {
  readonly #files: FileReader;
  readonly #now: number;
  /** By path: a digest, and then the signature that it was taken under. */
  readonly #known = new Map<string, string>();
  readonly #used = new Map<string, string>();
  readonly #keptBytes: number;
  #hashedBytes = 0;

  /** `kept` has each path and its record, with a NUL after both, as no path holds one. */
  constructor(machine: Machine, kept = '') {
    this.#files = machine.files;
    this.#now = machine.now().getTime();
    this.#keptBytes = kept.length;
    const words = kept.split('\0');
    for (let at = 1; at < words.length; at += 2)
      this.#known.set(words[at - 1] ?? '', words[at] ?? '');
  }

  of(path: string, seen: Stat | undefined = this.#files.follow(path)): string {
    if (!seen || !hasSettled(seen, this.#now)) return this.#files.digest(path);
    let record = this.#used.get(path) ?? this.#known.get(path);
    if (record?.slice(DIGEST_LENGTH) !== seen.signature) {
      record = this.#files.digest(path) + seen.signature;
      this.#hashedBytes += seen.size + OPENING_BYTES;
    }
    this.#used.set(path, record);
    return record.slice(0, DIGEST_LENGTH);
  }

  /** Nothing, while hashing a few files again is less work than writing it all. */
  get toKeep(): string | undefined {
    return this.#hashedBytes > this.#keptBytes ? [...this.#used].flat().join('\0') : undefined;
  }
}
