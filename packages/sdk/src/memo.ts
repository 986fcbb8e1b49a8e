import { ensureFolder, sha256 } from '@niwa/files';
import { createWriter } from '@niwa/machine';
import type { Machine } from '@niwa/model';

/** A file of JSON in the cache. It reads as nothing unless it is whole and was kept under this key. */
export class Memo<T> {
  readonly #machine: Machine;
  readonly #path: string;
  readonly #key: string;

  constructor(machine: Machine, name: string, key: unknown) {
    this.#machine = machine;
    this.#path = `${machine.paths.cache}/${name}`;
    this.#key = JSON.stringify(key);
  }

  read(): T | undefined {
    try {
      const bytes = this.#machine.files.read(this.#path);
      const [seal, json] = [bytes.subarray(0, 64), bytes.subarray(64)];
      const decoder = new TextDecoder();
      return decoder.decode(seal) === this.#seal(json)
        ? JSON.parse(decoder.decode(json))
        : undefined;
    } catch {
      return undefined;
    }
  }

  write(value: T): void {
    // Under sudo it would become root's, in the user's folder.
    if (this.#machine.variable('SUDO_USER')) return;
    const { files } = createWriter();
    const json = JSON.stringify(value);
    try {
      ensureFolder(this.#machine.files, files, this.#machine.paths.cache, 0o700);
      files.remove(this.#path);
      files.create(this.#path, this.#seal(json) + json, 0o600);
    } catch {
      // A cache that cannot be written only costs time.
    }
  }

  #seal(json: string | Uint8Array): string {
    return sha256(this.#key + sha256(json));
  }
}
