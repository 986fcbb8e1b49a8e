import { ensureFolder, sha256 } from '@niwa/files';
import { createWriter } from '@niwa/machine';
import type { Machine } from '@niwa/model';

/** A text in the cache. It reads as nothing unless it is whole and was kept under this key. */
export class Memo {
  readonly #machine: Machine;
  readonly #path: string;
  readonly #key: string;

  constructor(machine: Machine, name: string, key: unknown) {
    this.#machine = machine;
    this.#path = `${machine.paths.cache}/${name}`;
    this.#key = JSON.stringify(key);
  }

  read(): string | undefined {
    try {
      const bytes = this.#machine.files.read(this.#path);
      const [seal, text] = [bytes.subarray(0, 64), bytes.subarray(64)];
      const decoder = new TextDecoder();
      return decoder.decode(seal) === this.#seal(text) ? decoder.decode(text) : undefined;
    } catch {
      return undefined;
    }
  }

  write(text: string): void {
    // Under sudo it would become root's, in the user's folder.
    if (this.#machine.variable('SUDO_USER')) return;
    const { files } = createWriter();
    try {
      ensureFolder(this.#machine.files, files, this.#machine.paths.cache, 0o700);
      files.remove(this.#path);
      files.create(this.#path, this.#seal(text) + text, 0o600);
    } catch {
      // A cache that cannot be written only costs time.
    }
  }

  #seal(text: string | Uint8Array): string {
    return sha256(this.#key + sha256(text));
  }
}
